// Exact answers, with no sampling.
#pragma once

#include "host/models/result.hpp"
#include "host/request/request.hpp"
#include "host/theory/theory.hpp"

namespace foata {

// Which whole distributions to compute.
enum class Laws {
  quick,
  within_limits,  // even if they take seconds
  required,       // BadInput, before any work, for one past its limit
};

// Reads the request's model, parameters and statistics. Throws BadInput.
Result exact(const Request& request, Laws laws = Laws::quick);

// Only what the model's Theory gives: moments, distributions, limit laws and grids.
Result exact_theory(const Request& request, Laws laws);

// Sets a sampled grid beside the expected grid and the permuton, where they cost next to nothing.
void add_quick_grids(const Theory& theory, Result& result);

}  // namespace foata
