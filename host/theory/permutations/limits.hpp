// The limit laws and permutons of each model, at the parameters that a given n implies: lambda =
// theta / n, and beta = -n ln q.
#pragma once

#include <cstdint>
#include <vector>

#include "host/theory/law.hpp"

namespace foata {

// A regime whose law has no spread at these parameters, or none that is finite, is left out.
using LimitLaws = std::vector<LimitLaw>;

namespace record_biased {
LimitLaws records_limit_laws(std::uint64_t n, double theta);
LimitLaws descents_limit_laws(std::uint64_t n, double theta);
LimitLaws inversions_limit_laws(std::uint64_t n, double theta);
LimitLaws first_limit_laws(std::uint64_t n, double theta);
Permuton permuton(std::uint64_t n, double theta, std::uint32_t size);
}  // namespace record_biased

namespace ewens {
LimitLaws fixed_points_limit_laws(std::uint64_t n, double theta);
Permuton permuton(std::uint64_t n, double theta, std::uint32_t size);
}  // namespace ewens

namespace mallows {
LimitLaws records_limit_laws(std::uint64_t n, double q);
LimitLaws descents_limit_laws(std::uint64_t n, double q);
LimitLaws inversions_limit_laws(std::uint64_t n, double q);
LimitLaws first_limit_laws(std::uint64_t n, double q);
Permuton permuton(std::uint64_t n, double q, std::uint32_t size);
}  // namespace mallows

}  // namespace foata
