// Statistics that the user defines in --stats, as in `gap=lis-records`, for any model.
#pragma once

#include "host/models/model.hpp"

namespace foata {

inline bool defines_statistic(std::string_view item) { return item.find('=') != std::string::npos; }

// An item of --stats up to its first `=`.
inline std::string defined_name(const std::string& item) { return item.substr(0, item.find('=')); }

// The experiment, with the statistics that `items` define. A formula may use the model's statistics
// and parameters, and the formulas before it. Throws BadInput.
std::unique_ptr<Experiment> with_formulas(std::unique_ptr<Experiment> experiment,
                                          const Model& model, const Parameters& parameters,
                                          const std::vector<std::string>& items);

}  // namespace foata
