// Fits a model to the user's permutations, and checks the fit.
//
// The estimate depends on one statistic alone, so any data give one. The check asks whether other
// statistics also are where the fitted model puts them.
#pragma once

#include <cmath>

#include "host/io/read/permutations.hpp"
#include "host/io/result_json.hpp"
#include "host/theory/permutations/likelihood.hpp"

namespace foata {

// Of a statistic's total over all the permutations.
struct FitCheck {
  std::string statistic;
  double observed = 0;
  double expected = 0;
  double deviation = 0;  // the standard deviation under the fitted model

  // Three events are allowed for, since a rare count is far from Gaussian.
  bool is_bad() const { return std::abs(observed - expected) > 3 + 4 * deviation; }
};

struct PermutationFit {
  std::string model;
  std::string parameter;
  std::string fitted_statistic;
  FittedParameter estimate;
  std::vector<FitCheck> checks;

  bool is_bad() const;
};

// For record-biased, ewens and mallows. Throws BadInput if the data say nothing about the
// parameter.
PermutationFit fit_permutations(std::string_view model, const Permutations& data);

Json to_json(const PermutationFit& fit);
std::string to_text(const PermutationFit& fit);

}  // namespace foata
