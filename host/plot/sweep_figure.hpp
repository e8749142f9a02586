// Sampled values beside exact ones and a limit, as sweeps and verdicts both draw them.
#pragma once

#include "host/plot/figure.hpp"

namespace foata::plot {

// The vectors have one length; what is unknown is NaN.
struct Curve {
  std::string label;
  std::vector<double> x;
  std::vector<double> sampled;
  std::vector<double> standard_error;
  std::vector<double> exact;
  std::vector<double> limit;
};

Curve over_limit(Curve curve);

// An axis is logarithmic if its values span decades.
Panel curves_panel(const std::vector<Curve>& curves, const std::string& axis,
                   const std::string& quantity);

}  // namespace foata::plot
