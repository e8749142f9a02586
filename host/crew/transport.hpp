// All that is asked of MPI. host/mpi provides it, in a library that only a launched job loads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace foata {

struct Message {
  std::uint32_t rank = 0;  // at the other end
  std::string bytes;
};

// One thread at a time may use it. A failure of MPI itself ends the job.
class Transport {
 public:
  struct Place {
    std::uint32_t rank = 0;
    std::uint32_t ranks = 1;
    std::uint32_t rank_on_node = 0;
    std::uint32_t ranks_on_cores = 1;  // that may run on the same cores as this one
    bool has_same_command = true;      // as all the others
  };

  // Waits for all ranks.
  virtual ~Transport() = default;

  virtual Place place() const = 0;

  // None of these waits. Messages between two ranks keep their order.
  virtual void send(Message message) = 0;
  virtual std::optional<Message> receive() = 0;
  virtual bool is_busy() = 0;  // with a message that is partly sent or received

  // Ends every rank.
  [[noreturn]] virtual void abort(int code) = 0;
};

}  // namespace foata

// Starts MPI. `command` is a hash of the command line.
extern "C" foata::Transport* foata_start_mpi(std::uint64_t command);
