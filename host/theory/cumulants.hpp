// Moments of a sum of independent steps: cumulants add.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/theory/law.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

struct Cumulants {
  Wide mean = 0;
  Wide variance = 0;
  Wide third = 0;
  Wide fourth = 0;
};

// The cumulants of step k, as a function of k that smooth_sum accepts.
using StepCumulants = std::function<Cumulants(Wide)>;

// Both probabilities of a trial, since one minus the other loses the smaller.
struct Trial {
  Wide success = 0;
  Wide failure = 0;
};

Cumulants bernoulli_cumulants(const Trial& trial);

Moments rounded_moments(Wide mean, Wide variance);

// Empty where the variance is 0.
std::optional<LawShape> shape_of(const Cumulants& cumulants);

// Of start + step 1 + ... + step count, in O(log count) time.
Moments moments_of_sum(Wide start, std::uint64_t count, const StepCumulants& step);
std::optional<LawShape> shape_of_sum(std::uint64_t count, const StepCumulants& step);

}  // namespace foata
