// Control variates: an estimate, less the part of its error that other estimates' errors predict.
#pragma once

#include <vector>

namespace foata::variance {

struct Controlled {
  long double correction = 0;  // to subtract from the estimate
  long double variance = 0;
  double degrees_of_freedom = 0;  // the rest means nothing unless these are positive
  std::vector<long double>
      coefficients;  // 0 for a control that is constant, or follows from others
};

// `covariances` are those of the controls' estimates and, last, of the one to be improved. `errors`
// are the controls' estimates less their exact means.
Controlled apply_controls(std::vector<std::vector<long double>> covariances,
                          std::vector<long double> errors, double degrees_of_freedom);

}  // namespace foata::variance
