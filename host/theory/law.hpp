// The forms that exact answers take.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace foata {

struct Moments {
  double mean = 0;
  std::optional<double> variance;
};

// The third and fourth cumulants in units of the standard deviation.
struct LawShape {
  double skewness = 0;
  double excess_kurtosis = 0;
};

// A law on the integers: probabilities[k] belongs to the value first + k.
struct DiscreteLaw {
  std::uint64_t first = 0;
  std::vector<double> probabilities;
};

// Masses of a size x size grid on the unit square; mass[x * size + y] is indexed by position, then
// by value.
struct GridMass {
  std::uint32_t size = 0;
  std::vector<double> mass;
};

}  // namespace foata
