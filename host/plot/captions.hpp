// Words for the settings that a figure shows.
#pragma once

#include "host/plot/documents.hpp"

namespace foata::plot {

// Such as "record-biased, n = 100, θ = 50".
std::string caption_of(const std::string& model, const Json& parameters);

struct Captions {
  std::string shared;
  std::vector<std::string> own;  // what sets each result apart; empty for a single one
};

Captions captions_of(const Documents& results);

// Such as "10⁶ samples".
std::string count_of_samples(double samples);

}  // namespace foata::plot
