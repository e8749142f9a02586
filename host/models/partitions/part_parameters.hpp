// The parts of a Dirichlet law, a multinomial law or a paintbox, from their parameters.
#pragma once

#include "host/request/parameters.hpp"
#include "host/theory/partitions/parts.hpp"

namespace foata {

// The model's own, then --weights, --k, --alpha and --part.
std::vector<ParameterInfo> with_part_parameters(std::vector<ParameterInfo> own);

// These throw BadInput.
std::vector<double> listed_weights(const Parameters& parameters, std::string_view option,
                                   double greatest);
Parts parts_of(const Parameters& parameters);
uint32_t chosen_part(const Parameters& parameters, const Parts& parts);  // from 0

}  // namespace foata
