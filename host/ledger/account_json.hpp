// An account in a file: alone in a checkpoint, or within a result.
#pragma once

#include "host/io/result_json.hpp"
#include "host/ledger/account.hpp"

namespace foata {

inline constexpr std::string_view kCheckpointFormat = "foata-checkpoint";

// Adds the member `ledger`, and makes `stream_version` the account's.
void attach_account(const Account& account, Json& document);

// Throws BadInput if the command would not read back as it is.
void require_storable(const Invocation& command);

std::string checkpoint_text(const Account& account);

struct StoredAccount {
  Account account;
  bool is_checkpoint = false;
};

// Throws BadInput, naming the file, if it has no ledger or one that is cut, altered or too new.
StoredAccount read_account(const std::string& path);

}  // namespace foata
