// The statistics of bin-packing.
#pragma once

#include <span>

#include "foata/models/packing/measures.hpp"
#include "host/tally/layout.hpp"

namespace foata::packing {

// What a statistic is worked out from.
enum class Basis {
  weights,    // in any order
  chosen,     // the packing of the chosen algorithm
  first_fit,  // these three, whichever was chosen
  decreasing,
  both,
  last_draw  // the chosen packing, and the law of its last item
};

enum class Scale { count, share_of_samples, bins, fraction, ratio };

struct Statistic {
  Measure measure;
  std::string_view name;
  Basis basis;
  Scale scale;
  std::string_view help;

  ValueRange range(uint32_t n) const;
};

// The first kDefaultStatistics are reported unasked.
inline constexpr std::size_t kDefaultStatistics = 3;
std::span<const Statistic> all_statistics();

const Statistic& find_statistic(std::string_view name);

}  // namespace foata::packing
