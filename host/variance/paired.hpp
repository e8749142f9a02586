// Common random numbers: two settings of a model as one experiment, whose every sample runs both on
// the same words. Beside each statistic X it has X_versus and X_difference, the first less the
// second.
#pragma once

#include "host/models/model.hpp"
#include "host/request/request.hpp"

namespace foata::variance {

struct Companions {
  std::string first;
  std::string second;
  std::string difference;  // empty if either has a heavy tail
  uint64_t origin = 0;     // is added to the difference's words, to keep them from being negative
};

// Replaces the experiment, which is the model at the request's own parameters. Throws BadInput.
std::vector<Companions> pair_up(const Request& request, const Model& model,
                                const std::vector<std::string>& statistics,
                                std::unique_ptr<Experiment>& experiment);

// Such as "theta = 2, without shuffle".
std::string describe_changes(const ParameterTexts& versus);

}  // namespace foata::variance
