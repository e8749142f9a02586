// Each model of permutations as a Theory. The branch predictors have 1 or 2 bits.
#pragma once

#include <cstdint>
#include <memory>

#include "host/theory/theory.hpp"

namespace foata {

std::unique_ptr<Theory> record_biased_theory(std::uint64_t n, double theta,
                                             std::uint32_t predictor_bits = 1);
std::unique_ptr<Theory> ewens_theory(std::uint64_t n, double theta,
                                     std::uint32_t predictor_bits = 1);
std::unique_ptr<Theory> mallows_theory(std::uint64_t n, double q, std::uint32_t predictor_bits = 1);
std::unique_ptr<Theory> uniform_theory(std::uint64_t n, std::uint32_t predictor_bits = 1);

}  // namespace foata
