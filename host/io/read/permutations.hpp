// The user's permutations, or the ranks of the user's numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/io/read/table_options.hpp"

namespace foata {

struct PermutationOptions {
  TableOptions table{};
  // --raw: replace any numbers by their ranks. Of two equal numbers the earlier is the smaller.
  bool raw = false;
};

// At least one permutation, in one-line form with values from 1.
struct Permutations {
  std::vector<std::uint32_t> values;
  std::vector<std::size_t> starts;  // one more than there are permutations
  bool counted_from_zero = false;   // in the file
  std::size_t tied_entries = 0;     // raw entries that equal another of their list
  std::vector<std::string> notes;   // what was left out as a header or as row names

  std::size_t size() const { return starts.size() - 1; }

  std::span<const std::uint32_t> operator[](std::size_t index) const {
    return std::span(values).subspan(starts[index], starts[index + 1] - starts[index]);
  }
};

Permutations read_permutations(const std::string& path, const PermutationOptions& options = {});

}  // namespace foata
