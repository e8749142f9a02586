// The points of a sweep: every combination of the values listed for a model's parameters.
#pragma once

#include "host/models/model.hpp"

namespace foata {

inline constexpr std::size_t kMostPoints = 10'000;

// The values that a list such as `1,n^0.5,1e2..1e6` stands for, as texts. A range A..B goes by
// decades, or by ones between whole numbers up to 32 apart; A..B:9 has nine points, A..B:+5 a step
// and A..B:x2 a factor. A parameter that takes free text is never a list. Throws BadInput.
std::vector<std::string> expand_list(const ParameterInfo& info, const std::string& text);

struct Point {
  ParameterTexts texts;
  Parameters parameters;
  std::size_t curve = 0;
};

// The points of one curve differ in the axis alone, and in what formulas make of it. They are
// adjacent, in increasing order.
struct Lattice {
  std::string title;                // the model and the parameters that are not listed
  std::string axis;                 // the first number that is listed; else n or nothing
  std::vector<std::string> curves;  // what tells each from the others, such as "theta = n^0.5"
  std::vector<Point> points;

  // 0 if there is no axis.
  double position(const Point& point) const;
};

// Throws BadInput if any point is bad, or there are too many.
Lattice make_lattice(const Model& model, const ParameterTexts& lists);

// A hash of the seed, the model and the values of the parameters that decide the samples.
std::uint64_t point_seed(std::uint64_t seed, const Model& model, const Parameters& parameters);

}  // namespace foata
