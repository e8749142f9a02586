// The forms that exact answers take.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace foata {

// The third and fourth cumulants in units of the standard deviation.
struct LawShape {
  double skewness = 0;
  double excess_kurtosis = 0;
};

struct Moments {
  double mean = 0;  // these two may be infinite
  std::optional<double> variance;
  std::optional<LawShape> shape;
};

// A law on the integers: probabilities[k] belongs to the value first + k.
struct DiscreteLaw {
  std::uint64_t first = 0;
  std::vector<double> probabilities;
};

// A law on the reals: probabilities[k] lies between edges[k] and edges[k + 1].
struct BinnedLaw {
  std::vector<double> edges;
  std::vector<double> probabilities;
  double below = 0;  // of what comes before the first bin
};

// P(statistic <= x).
using Cdf = std::function<double(double x)>;

// Masses of a size x size grid on the unit square; mass[x * size + y] is indexed by position, then
// by value.
struct GridMass {
  std::uint32_t size = 0;
  std::vector<double> mass;
};

// The law that a statistic tends to as n grows, scaled to the n at hand.
struct LimitLaw {
  enum class Family { gaussian, beta, geometric, poisson };
  static constexpr std::array kFamilyNames{"gaussian", "beta", "geometric", "poisson"};

  Family family = Family::gaussian;
  std::string regime;  // how the parameters move with n, such as "theta = lambda n"
  double mean = 0;
  double variance = 0;
  double parameter = 0;  // theta of Beta(1, theta); the odds of success of a geometric law
  double scale = 1;      // the statistic is this times the Beta variable

  const char* family_name() const { return kFamilyNames.at(static_cast<std::size_t>(family)); }

  // What it gives for P(statistic <= floor(x)).
  double cdf(double x) const;
};

// The limit of the mean diagram: a mass on a curve, and a density off it.
struct Permuton {
  std::string regime;
  std::string parameter_name;  // empty if there is none
  double parameter = 0;
  GridMass grid;

  std::string curve_formula;  // empty if no curve carries mass
  std::vector<double> curve_x;
  std::vector<double> curve_y;
  double mass_on_curve = 0;
  double mass_off_curve = 1;
};

}  // namespace foata
