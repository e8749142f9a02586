#include "host/theory/permutations/enumeration.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <numeric>

#include "host/reference/permutations/statistics.hpp"
#include "host/theory/law_building.hpp"

namespace foata {
namespace {

// Permutations by the value of the statistic, then by the exponent of their weight. Counting first
// keeps rounding out of the n! terms, and the law the same for any number of threads.
using Counts = std::vector<std::vector<std::uint32_t>>;

// Only a user's own statistic passes it; so do the bits of any real but 0.
constexpr std::uint64_t kLargestValue = 100'000;

// Empty if a value is too large.
Counts count_starting_with(std::uint32_t first, std::uint64_t n, const Weight& weight,
                           std::string_view statistic, std::uint32_t predictor_bits) {
  reference::Permutation sigma(n);
  std::iota(sigma.begin(), sigma.end(), 1);
  std::rotate(sigma.begin(), sigma.begin() + first - 1, sigma.begin() + first);
  Counts counts;
  do {
    const std::uint64_t value = reference::measure(statistic, sigma, predictor_bits);
    const std::uint64_t exponent =
        weight.base == 1 ? 0 : reference::measure(weight.statistic, sigma);
    if (value > kLargestValue) return {};
    if (value >= counts.size()) counts.resize(value + 1);
    if (exponent >= counts[value].size()) counts[value].resize(exponent + 1);
    ++counts[value][exponent];
  } while (std::next_permutation(sigma.begin() + 1, sigma.end()));
  return counts;
}

template <class Visit>
void for_each_count(const std::vector<Counts>& parts, const Visit& visit) {
  for (const Counts& counts : parts) {
    for (std::size_t value = 0; value < counts.size(); ++value) {
      for (std::size_t exponent = 0; exponent < counts[value].size(); ++exponent) {
        if (const std::uint32_t count = counts[value][exponent]; count > 0)
          visit(value, static_cast<Wide>(exponent), count);
      }
    }
  }
}

}  // namespace

std::optional<DiscreteLaw> enumerated_law(std::uint64_t n, const Weight& weight,
                                          std::string_view statistic,
                                          std::uint32_t predictor_bits) {
  constexpr std::uint64_t kLeastSharedN = 8;
  std::vector<Counts> parts(n);
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) if (n >= kLeastSharedN)
  for (std::uint32_t part = 0; part < n; ++part) {
    try {
      parts[part] = count_starting_with(part + 1, n, weight, statistic, predictor_bits);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  if (std::ranges::any_of(parts, &Counts::empty)) return {};

  // Weights are taken relative to the largest, so that none overflows.
  std::optional<Wide> heaviest;
  for_each_count(parts, [&](std::size_t, Wide exponent, std::uint32_t) {
    if (!heaviest || (exponent > *heaviest) == (weight.base > 1)) heaviest = exponent;
  });
  DiscreteLaw weights;
  for_each_count(parts, [&](std::size_t value, Wide exponent, std::uint32_t count) {
    if (value >= weights.probabilities.size()) weights.probabilities.resize(value + 1);
    weights.probabilities[value] +=
        static_cast<double>(count * std::pow(Wide{weight.base}, exponent - heaviest.value()));
  });
  return normalised(std::move(weights));
}

}  // namespace foata
