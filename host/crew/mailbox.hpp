// A queue between threads.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace foata {

template <class Letter>
class Mailbox {
 public:
  void post(Letter letter) {
    const std::scoped_lock lock(mutex_);
    letters_.push_back(std::move(letter));
    arrival_.notify_one();
  }

  // Waits for one at most this long.
  std::optional<Letter> take(double seconds) {
    std::unique_lock lock(mutex_);
    if (!arrival_.wait_for(lock, std::chrono::duration<double>(seconds),
                           [this] { return !letters_.empty(); })) {
      return std::nullopt;
    }
    std::optional<Letter> letter = std::move(letters_.front());
    letters_.pop_front();
    return letter;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Letter> letters_;
};

}  // namespace foata
