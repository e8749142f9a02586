// Adds up the accounts of shards, one file at a time.
#pragma once

#include "host/ledger/account.hpp"

namespace foata {

struct Merged {
  Account account;
  std::string missing;  // such as "shards 3 and 7 of 8"; empty unless the files are of one array
};

// The files may be results or checkpoints. Throws BadInput, naming two of them, if they overlap or
// are not of one job.
Merged merge_files(std::span<const std::string> paths);

}  // namespace foata
