// Runs many requests so that the machine stays busy: small ones side by side, large ones in turn.
#pragma once

#include "host/driver/control.hpp"
#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

struct PlannedRun {
  Request request;
  double cpu_seconds = 0;  // on one core, by the plan's estimate
};

// All runs have the same Execution and time limit, which they share evenly. Results keep no
// histograms or raw counts, so that thousands fit in memory; a run that a stop or the time limit
// left without a sample has none.
std::vector<std::optional<Result>> run_all(const std::vector<PlannedRun>& runs,
                                           const Control& control);

}  // namespace foata
