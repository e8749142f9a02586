// The library's main call: simulate, and summarise.
#pragma once

#include "host/driver/control.hpp"
#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

// Throws BadInput before any work, and CheckFailed or Fault during it. A run that is stopped
// returns the samples it finished.
Result run(const Request& request, const Control& control = {});

}  // namespace foata
