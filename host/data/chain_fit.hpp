// A transition matrix estimated from the user's sequences, and the ways to show it.
#pragma once

#include "host/io/read/labels.hpp"
#include "host/io/result_json.hpp"
#include "host/theory/markov/estimation.hpp"

namespace foata {

markov::ChainEstimate fit_chain(const LabelSequences& data);

Json to_json(const markov::ChainEstimate& estimate);
std::string to_text(const markov::ChainEstimate& estimate);

// An edge list that --matrix reads.
std::string to_csv(const markov::ChainEstimate& estimate);

}  // namespace foata
