// OR-Library's bin-packing files: the number of instances, then for each its name, a line with the
// capacity, the number of items and the best count known, and the weights.
#pragma once

#include "host/io/read/item_list.hpp"
#include "host/io/read/source.hpp"

namespace foata {

// Empty if the file does not open as one does. Every instance is checked, not only the chosen one.
std::optional<ItemList> read_or_library(const Source& source, const ItemOptions& options);

}  // namespace foata
