// The long run of a self-organizing list, under both rules side by side.
#pragma once

#include "host/models/result.hpp"
#include "host/theory/lists/list_theory.hpp"

namespace foata {

void add_list_details(const lists::ListTheory& theory, double budget, Result& result);

}  // namespace foata
