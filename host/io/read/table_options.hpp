// The user's say in how a table of lists or labels is read.
#pragma once

#include <optional>
#include <string>

namespace foata {

struct TableOptions {
  // --column: a name in the header, or a position in the file from 1. Empty reads every column.
  std::string column{};
  // --header or --no-header: whether the first row names the columns. Unset, the file must show it.
  std::optional<bool> header{};
};

}  // namespace foata
