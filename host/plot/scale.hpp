// Where values fall along an axis, and its ticks.
//
// gnuplot is handed positions from 0 to 1, because it takes a range such as 1e-298 to 2e-298 for
// empty, and because the margins depend on the ticks' text.
#pragma once

#include "host/plot/figure.hpp"

namespace foata::plot {

struct Tick {
  double position = 0;
  std::string text;  // empty for a minor tick
};

class Scale {
 public:
  // Holds all the `values` that the axis can show.
  Scale(const Axis& axis, const std::vector<double>& values);

  // From 0 to 1 within the axis; not finite if it cannot show the value.
  double position(double value) const { return (warp(value) - from_) / (to_ - from_); }
  const std::vector<Tick>& ticks() const { return ticks_; }
  // In characters.
  std::size_t widest_tick() const;

 private:
  double warp(double value) const;
  void add_tick(double value, std::string text);
  void add_linear_ticks(double from, double to, bool whole_numbers);
  void add_decade_ticks();

  bool logarithmic_;
  double from_ = 0;
  double to_ = 1;
  std::vector<Tick> ticks_;
};

// In characters, of UTF-8.
std::size_t length_of(std::string_view text);
// Cut to at most `length` characters, the last of them an ellipsis.
std::string shortened(std::string text, std::size_t length);

// Such as 0.25, 10⁶ or 2.5×10⁻⁷. With 0 digits, always as a power.
std::string typeset(double value, int digits = 6);

}  // namespace foata::plot
