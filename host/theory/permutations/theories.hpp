// Each model of permutations as a Theory.
#pragma once

#include <cstdint>
#include <memory>

#include "host/theory/theory.hpp"

namespace foata {

std::unique_ptr<Theory> record_biased_theory(std::uint64_t n, double theta);

}  // namespace foata
