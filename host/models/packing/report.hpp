// What a packing result has besides its statistics.
#pragma once

#include "host/models/packing/list_theory.hpp"
#include "host/models/result.hpp"

namespace foata::packing {

// From `result.counts`. The exact means may be empty.
void add_histograms(uint32_t cells, std::vector<double> exact_gaps,
                    std::vector<double> exact_weights, Result& result);

// A sentence on how the file was read.
std::string describe_items(const ItemList& list);

// That, and the bracket on the optimum.
void describe_list(const ItemList& list, const ListTheory& theory, Result& result);

// The bracket on the mean optimum, if both of its ends were sampled.
void describe_mean_bracket(Result& result);

}  // namespace foata::packing
