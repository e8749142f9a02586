// Strata after the fact: ranges of a statistic whose law is known exactly.
#pragma once

#include "foata/core/unit_sums.hpp"
#include "host/models/model.hpp"

namespace foata::variance {

struct Classes {
  Strata strata;
  std::vector<double> shares;  // their probabilities
};

// From 2 to `most` classes, as equally likely as the law allows. They follow from the law alone, so
// they are the same for every range of samples. Throws BadInput.
Classes classes_of(const Experiment& experiment, const std::string& statistic, uint32_t most);

}  // namespace foata::variance
