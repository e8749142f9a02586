#include "host/io/read/permutations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/read/rows.hpp"

namespace foata {
namespace {

constexpr std::string_view index_advice =
    "column 1 counts the rows; add a header whose first name is 'index' to skip it, or 'p1' of "
    "p1, p2, ... to keep it";

[[noreturn]] void refuse_value(const Rows& rows, std::size_t list, std::size_t entry,
                               std::string_view fault) {
  const std::string_view advice =
      rows.may_start_with_index ? index_advice : "to rank any numbers, use --raw";
  rows.refuse_entry(list, entry,
                    fmt::format("not a permutation: {:.20g} at position {} {}; {}",
                                rows[list][entry], entry + 1, fault, advice));
}

void copy_permutations(const Rows& rows, Permutations& result) {
  std::vector<char> seen;
  std::vector<double> reals;  // a Number is slow to load and to compare
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto list = rows[index];
    reals.assign(list.begin(), list.end());
    const bool from_zero = std::ranges::find(reals, 0) != reals.end();
    const std::size_t lowest = from_zero ? 0 : 1;
    const std::size_t highest = list.size() - 1 + lowest;
    seen.assign(highest + 1, 0);
    for (std::size_t i = 0; i < list.size(); ++i) {
      const double real = reals[i];
      if (real < 0 || real > static_cast<double>(highest)) {
        refuse_value(rows, index, i, fmt::format("is outside {} to {}", lowest, highest));
      }
      const auto value = static_cast<std::uint32_t>(real);
      if (value != real) refuse_value(rows, index, i, "is not a whole number");
      if (seen[value] != 0) refuse_value(rows, index, i, "is repeated");
      seen[value] = 1;
      result.values[rows.starts[index] + i] = value + (from_zero ? 1 : 0);
    }
    if (index == 0) result.counted_from_zero = from_zero;
    if (from_zero != result.counted_from_zero) {
      rows.refuse_entry(index, 0,
                        fmt::format("this permutation counts from {} but the first from {}; use "
                                    "one convention, or --raw",
                                    lowest, 1 - lowest));
    }
  }
}

void rank_lists(const Rows& rows, Permutations& result) {
  if (rows.may_start_with_index) rows.refuse_entry(0, 0, index_advice);
  // A double and what it leaves over order a Number exactly, and compare faster.
  struct Key {
    double rounded;
    float remainder;
    std::uint32_t position;
  };
  const auto is_tie = [](const Key& a, const Key& b) {
    return a.rounded == b.rounded && a.remainder == b.remainder;
  };
  std::vector<Key> keys;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto list = rows[index];
    keys.resize(list.size());
    for (std::uint32_t i = 0; i < list.size(); ++i) {
      const auto rounded = static_cast<double>(list[i]);
      keys[i] = {rounded, rounded == list[i] ? 0 : static_cast<float>(list[i] - rounded), i};
    }
    std::ranges::sort(keys, [](const Key& a, const Key& b) {
      if (a.rounded != b.rounded) return a.rounded < b.rounded;
      return a.remainder != b.remainder ? a.remainder < b.remainder : a.position < b.position;
    });
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
      result.values[rows.starts[index] + keys[i].position] = i + 1;
      const bool is_tied = (i > 0 && is_tie(keys[i - 1], keys[i])) ||
                           (i + 1 < keys.size() && is_tie(keys[i], keys[i + 1]));
      result.tied_entries += is_tied ? 1 : 0;
    }
  }
}

}  // namespace

Permutations read_permutations(const std::string& path, const PermutationOptions& options) {
  Rows rows = read_rows(path, options.table);
  Permutations result;
  result.values.resize(rows.values.size());
  if (options.raw) {
    rank_lists(rows, result);
  } else {
    copy_permutations(rows, result);
  }
  result.starts = std::move(rows.starts);
  result.notes = std::move(rows.notes);
  return result;
}

}  // namespace foata
