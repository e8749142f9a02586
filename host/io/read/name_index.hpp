// Numbers the distinct names of a file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace foata {

inline constexpr std::size_t max_states = 10'000'000;

// The cells must outlive the index.
class NameIndex {
 public:
  struct Sorted {
    std::vector<std::string> names;
    std::vector<std::uint32_t> position;  // in `names`, of each number that `add` gave out
  };

  explicit NameIndex(std::string_view file) : file_(file) {}

  // Numbers count from 0 in order of first appearance.
  std::uint32_t add(std::string_view cell);

  // Numbers first, by value; then text, with its runs of digits by value: s2 comes before s10.
  Sorted sorted() const;

 private:
  std::string_view file_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  std::vector<std::string_view> cells_;
};

}  // namespace foata
