// The user's items for bin packing, as whole numbers of one unit.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/io/read/cells.hpp"
#include "host/io/read/table_options.hpp"

namespace foata {

inline constexpr double kLargestCapacity = 1e18;

// At least one item, and each weighs from 1 to the capacity.
struct ItemList {
  std::vector<std::uint64_t> weights;
  std::uint64_t capacity = 0;
  double units = 1;  // in a weight of 1, as the user writes it

  std::string origin;                       // such as "the OR-Library instance u120_00"
  std::optional<std::uint64_t> best_known;  // bins, by the file's word
  std::vector<std::string> notes;           // what was left out or rounded
};

// The weights are from 0 to the capacity, and zeros are left out. Each number counts as the decimal
// or the simple fraction that it was read from.
ItemList in_common_unit(std::span<const Number> weights, Number capacity, std::string origin);

// Why a weight cannot be packed; empty if it can.
std::string fault_of(Number weight, Number capacity);

enum class ItemLayout { unstated, list, bpplib };

struct ItemOptions {
  std::optional<double> capacity{};
  std::string instance{};
  ItemLayout layout = ItemLayout::unstated;
  TableOptions table{};
};

// A file of OR-Library or BPPLIB, or a plain list, whose capacity is 1 unless given.
ItemList read_items(const std::string& path, const ItemOptions& options = {});

// For these two the capacity is the largest item unless given.

// The number of characters in each word of a UTF-8 text.
ItemList read_word_lengths(const std::string& path, std::optional<double> capacity);
// The bytes of each file under a folder, in the order of their paths; or a plain list of sizes.
ItemList read_file_sizes(const std::string& path, const ItemOptions& options);

}  // namespace foata
