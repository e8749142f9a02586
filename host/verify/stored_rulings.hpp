// Rulings as a ledger keeps them. Their numbers come back to the last bit.
#pragma once

#include "host/ledger/account.hpp"
#include "host/verify/verify.hpp"

namespace foata {

std::vector<Fields> rows_of(const Ruling& ruling);

// Throws BadInput.
Ruling ruling_of(const std::vector<Fields>& rows);

}  // namespace foata
