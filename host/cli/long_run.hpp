// Serves --checkpoint, --extend and --shard, for `run`, `sweep` and `verify`.
#pragma once

#include "host/cli/command.hpp"
#include "host/ledger/account.hpp"

namespace foata::cli {

std::vector<Option> with_long_run_options(std::vector<Option> own);

// Gives the command a ledger where one is called for, and saves the checkpoint if it fails.
int run_with_ledger(const Command& command, Arguments arguments);

// Repeats an account's command with no new samples. `outputs` says where its result goes.
int report_account(Account account, const std::string& origin, const Arguments& outputs);

}  // namespace foata::cli
