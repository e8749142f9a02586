// Adds up the accounts of shards, one file at a time.
#pragma once

#include "host/ledger/account.hpp"

namespace foata {

// The files may be results or checkpoints. Throws BadInput, naming two of them, if they overlap or
// are not of one job.
Account merge_files(std::span<const std::string> paths);

}  // namespace foata
