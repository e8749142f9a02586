// --sampler, for the chains on trees, restaurants and blocks.
#pragma once

#include "host/request/parameters.hpp"

namespace foata {

// The model's own, then --sampler.
std::vector<ParameterInfo> with_sampler(std::vector<ParameterInfo> own);

// `obstacle` says what a request follows that leaps lose, and is empty if nothing. Throws BadInput
// if leaps are asked for all the same.
bool allows_leaps(const std::string& sampler, std::string_view obstacle);

}  // namespace foata
