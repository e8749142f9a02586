// The ways a job can fail. The command line turns each into its exit code.
#pragma once

#include <stdexcept>

namespace foata {

// The request cannot be served as given; raised before any work.
struct BadInput : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// Two back ends disagreed on the same samples.
struct CheckFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The machine failed while the job ran: a device error, a full disk.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace foata
