#include "host/io/read/name_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "host/io/read/cells.hpp"
#include "host/io/read/source.hpp"

namespace foata {
namespace {

// Prefixes each run of digits with its length, which makes the order of bytes the natural one.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
    if (digits > 0) key += {'0', static_cast<char>(std::min<std::size_t>(digits - zeros, 255))};
    const std::size_t taken = std::max<std::size_t>(digits, 1);
    key += name.substr(zeros, taken - zeros);
    name.remove_prefix(taken);
  }
  return key;
}

}  // namespace

std::uint32_t NameIndex::add(std::string_view cell) {
  const auto [entry, is_new] = numbers_.try_emplace(cell, cells_.size());
  if (is_new) cells_.push_back(cell);
  if (cells_.size() > max_states) {
    refuse(file_, 0, fmt::format("more than the limit of {} states", max_states));
  }
  return entry->second;
}

NameIndex::Sorted NameIndex::sorted() const {
  struct Key {
    bool is_text;
    double value;
    std::string text;
    std::uint32_t number;
  };
  std::vector<Key> keys;
  keys.reserve(cells_.size());
  for (std::uint32_t number = 0; number < cells_.size(); ++number) {
    const auto value = to_number(cells_[number]);
    keys.push_back(
        {!value, static_cast<double>(value.value_or(0)), natural_key(cells_[number]), number});
  }
  std::ranges::sort(keys, [&](const Key& a, const Key& b) {
    return std::tie(a.is_text, a.value, a.text, cells_[a.number]) <
           std::tie(b.is_text, b.value, b.text, cells_[b.number]);
  });
  Sorted result{{}, std::vector<std::uint32_t>(keys.size())};
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    result.names.push_back(to_name(cells_[keys[i].number]));
    result.position[keys[i].number] = i;
  }
  return result;
}

}  // namespace foata
