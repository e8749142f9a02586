#pragma once

#include "host/ledger/account.hpp"

namespace foata {

// The first thing that keeps two accounts from being one job's, such as "--n (100 and 200)". The
// options that are `free` may differ.
std::optional<std::string> difference(const Account& one, const Account& other,
                                      std::span<const std::string_view> free);

}  // namespace foata
