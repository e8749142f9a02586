// Where runs find the samples that are already drawn, and leave their own. Threads may share it.
#pragma once

#include <mutex>

#include "host/ledger/account.hpp"
#include "host/request/request.hpp"

namespace foata {

class Checkpoint;

// What tells a run from the others of its command. Throws BadInput.
std::string key_of(const Request& request, std::string_view label);

class Ledger {
 public:
  // A closed ledger is only read: runs report what it holds, and draw nothing.
  enum class State { open, closed };

  // `origin` names the file that the account came from. A checkpoint must outlive the ledger.
  Ledger(Account account, std::string origin, State state, Checkpoint* checkpoint = nullptr)
      : account_(std::move(account)),
        origin_(std::move(origin)),
        state_(state),
        checkpoint_(checkpoint) {}

  bool is_closed() const { return state_ == State::closed; }
  // Throws BadInput, naming the origin.
  [[noreturn]] void refuse(std::string_view cause) const;

  std::optional<RunRecord> find(const std::string& key);
  // Throws BadInput if a file is not as it was.
  void note_inputs(const Fields& checksums);

  // Whether `keep` would save the checkpoint.
  bool is_due() const;
  // These throw Fault if the checkpoint cannot be saved.
  void keep(const std::string& key, RunRecord record);
  void keep(Findings findings);
  void save();

  // These two are for when no run is under way.
  const Account& account() const { return account_; }
  // Throws BadInput unless every run that has samples was asked for.
  void require_all_read() const;

 private:
  void save_if_due();

  mutable std::mutex mutex_;
  Account account_;
  std::string origin_;
  State state_;
  Checkpoint* checkpoint_;
  std::set<std::string> read_;
  bool is_saved_ = true;
};

}  // namespace foata
