// Joins the other ranks, if mpirun or srun started several. No other run loads or starts MPI.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/driver/control.hpp"

namespace foata::cli {

// Runs `command` on rank 0, with the other ranks at its service, or alone with none. Returns the
// exit code. Throws BadInput if the ranks cannot work together.
int run_on_ranks(const std::vector<std::string>& words, const std::function<int(Ranks*)>& command);

}  // namespace foata::cli
