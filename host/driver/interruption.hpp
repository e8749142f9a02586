// Lets a long reference sample, or a slow table, be stopped without threading a flag through its
// code.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "host/driver/control.hpp"

namespace foata {

// Thrown through work that has nothing to keep when the user stops the job.
struct Interrupted {};

// While one exists, interruption points on its thread throw Interrupted once `keep_going` is false.
class InterruptionScope {
 public:
  explicit InterruptionScope(std::function<bool()> keep_going)
      : outer_(std::exchange(hook(), std::move(keep_going))) {}
  // Lets a stop break off a model's slow preparation. The control must outlive it.
  explicit InterruptionScope(const Control& control)
      : InterruptionScope([&control] {
          // Progress with nothing done lets a caller look for its own signals.
          if (control.on_progress) control.on_progress({});
          return !control.stop_requested();
        }) {}
  ~InterruptionScope() { hook() = std::move(outer_); }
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

  std::function<bool()> outer_;
};

// For loops that may run for seconds.
inline void interruption_point(std::uint64_t iteration) {
  if (iteration % 16384 == 16383) InterruptionScope::check();
}

}  // namespace foata
