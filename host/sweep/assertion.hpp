// A claim as the user types it: `inversions ~ n^2/4`, `var(records) = 1.5`, `lis < 2*sqrt(n)`.
#pragma once

#include "host/models/model.hpp"

namespace foata {

enum class Relation { equal, asymptotic, less, at_most, at_least, greater };

struct Assertion {
  std::string text;
  std::string statistic;
  bool of_variance = false;  // otherwise of the mean
  Relation relation = Relation::equal;
  std::string formula;

  // Throws BadInput unless the statistic is the model's.
  Assertion(const std::string& typed, const Model& model);

  // Throws BadInput unless the formula gives a finite number.
  double value_at(const Parameters& parameters) const;
};

}  // namespace foata
