// The file in which a command keeps its account as it goes.
#pragma once

#include <filesystem>

#include "host/driver/control.hpp"
#include "host/ledger/account.hpp"

namespace foata {

class Checkpoint {
 public:
  // Without an interval, it saves every second at first and every minute in the end, and spends at
  // most one part in 200 of the time on it. Throws BadInput if the file cannot be written, or if
  // another process has it.
  Checkpoint(std::string path, std::optional<double> interval);
  ~Checkpoint();
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  bool exists() const { return std::filesystem::exists(path_); }
  bool is_due() const { return clock_.seconds() >= due_; }
  // Atomic and durable. Throws Fault, and then leaves the earlier file as it was.
  void save(const Account& account);

 private:
  std::filesystem::path companion(std::string_view ending) const;

  std::string path_;
  std::optional<double> interval_;
  Stopwatch clock_;
  double due_ = 0;
  int lock_ = -1;
};

}  // namespace foata
