// What the bins of a tally say.
#pragma once

#include "host/tally/summary.hpp"

namespace foata {

Histogram read_histogram(const Tally& tally, const Column& column, const ValueRange& range);

// Exact where a bin holds one value, and interpolated within wider bins.
std::vector<Quantile> quantiles_of(const Summary& summary);

}  // namespace foata
