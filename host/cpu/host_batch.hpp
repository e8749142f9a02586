// Spreads a host pass over threads, for a back end that has none of its own.
#pragma once

#include "host/driver/backend.hpp"
#include "host/models/host_work.hpp"

namespace foata {

// False if the watcher stopped it.
bool run_host_batch(const Pass& pass, const HostRows& rows, uint32_t threads, Watcher& watcher);

}  // namespace foata
