// The statistics of the user's own permutations, by the samplers that measure random ones.
#pragma once

#include "host/io/read/permutations.hpp"
#include "host/models/result.hpp"

namespace foata {

struct Measurements {
  std::vector<std::string> statistics;
  std::vector<ValueRange> ranges;
  uint64_t permutations = 0;
  std::vector<uint64_t> values;  // statistic c of permutation s is at c * permutations + s

  std::span<const uint64_t> of(std::size_t statistic) const {
    return std::span(values).subspan(statistic * permutations, permutations);
  }
};

// No names means the four defaults; formulas are as in `run`. Throws BadInput for an unknown name,
// or a formula's value that is not finite.
Measurements measure(const Permutations& data, const std::vector<std::string>& statistics,
                     uint32_t predictor_bits = 1);

// Moments and histograms over the permutations, as of a run.
std::vector<StatisticResult> summarise(const Measurements& measurements);

// How the file was read, in sentences.
std::vector<std::string> describe_reading(const Permutations& data, bool raw);

}  // namespace foata
