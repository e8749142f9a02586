// The processes of an MPI job. Rank 0 runs the command, and the others only tally what it orders.
#pragma once

#include "host/crew/link.hpp"
#include "host/crew/worker.hpp"

namespace foata {

// The other ranks, as rank 0 sees them.
class Ranks {
 public:
  // `on_signal` is called, on another thread, with a signal that another rank caught.
  Ranks(Transport& transport, uint32_t patience, std::function<void(int)> on_signal);

  // With rank 0.
  uint32_t size() const { return size_; }

  // Until `end`, the reports of the ranks, or the loss of one, go to the mailbox.
  void begin(Request request, const Job& job, const Assignment& assignment,
             Mailbox<WorkerReport>& reports);
  void order(uint32_t rank, SampleRange range);
  void end();

  // Lets them go. Returns a lost rank, if there is one; MPI cannot then end in good order.
  std::optional<uint32_t> dismiss() { return link_.close(); }

 private:
  void on_message(const Message& message);
  void fail(std::exception_ptr failure);

  uint32_t size_;
  std::function<void(int)> on_signal_;
  std::mutex mutex_;
  uint64_t job_ = 0;
  Mailbox<WorkerReport>* reports_ = nullptr;
  std::exception_ptr failure_;
  Link link_;
};

// The whole life of another rank. It passes on the signal that `caught` holds, once it is not 0.
// Returns false if rank 0 was lost.
bool serve(Transport& transport, uint32_t patience, const std::atomic<int>& caught);

}  // namespace foata
