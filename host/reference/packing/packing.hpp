// Bin packing the textbook way: a list of bins, scanned from the first for each item.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "foata/core/stream.hpp"

namespace foata::reference {

std::vector<uint64_t> uniform_weights(const Stream<Solo>& stream, uint32_t n, uint32_t heaviest);
std::vector<uint64_t> shuffled(const Stream<Solo>& stream, std::span<const uint64_t> weights);
std::vector<uint64_t> decreasing(std::vector<uint64_t> weights);

struct Packing {
  uint64_t capacity = 0;
  std::vector<uint64_t> weights;
  std::vector<uint64_t> bin_of;  // by item, from 1
  std::vector<uint64_t> gaps;    // by bin
};

Packing first_fit(std::vector<uint64_t> weights, uint64_t capacity);

// As a sampler reports it. `weights` are in the order of arrival; `heaviest` is for uniform ones.
uint64_t measure(std::string_view statistic, const Packing& packing,
                 const std::vector<uint64_t>& weights, uint32_t heaviest);

// Adds the histograms of the gaps and of the weights, then their squares.
void add_histograms(const Packing& packing, uint32_t cells, uint64_t* counts);

}  // namespace foata::reference
