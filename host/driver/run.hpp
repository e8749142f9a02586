// The library's main call: simulate, and summarise.
#pragma once

#include "host/driver/control.hpp"
#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

// Throws BadInput before any work, and CheckFailed or Fault during it. A run that is stopped
// returns the samples it finished. In a ledger, `label` tells it from runs that differ only in
// their number of samples.
Result run(const Request& request, const Control& control = {}, std::string_view label = {});

}  // namespace foata
