// Lets a long reference sample, or a slow table, be stopped without threading a flag through its
// code.
#pragma once

#include <cstdint>
#include <functional>

namespace foata {

// Thrown through work that has nothing to keep when the user stops the job.
struct Interrupted {};

// While one exists, interruption points on its thread throw Interrupted once `keep_going` is false.
class InterruptionScope {
 public:
  explicit InterruptionScope(std::function<bool()> keep_going) { hook() = std::move(keep_going); }
  ~InterruptionScope() { hook() = nullptr; }
  InterruptionScope(const InterruptionScope&) = delete;
  InterruptionScope& operator=(const InterruptionScope&) = delete;

  static void check() {
    if (hook() && !hook()()) throw Interrupted{};
  }

 private:
  static std::function<bool()>& hook() {
    thread_local std::function<bool()> keep_going;
    return keep_going;
  }
};

// For loops that may run for seconds.
inline void interruption_point(std::uint64_t iteration) {
  if (iteration % 16384 == 16383) InterruptionScope::check();
}

}  // namespace foata
