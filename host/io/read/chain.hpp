// The user's transition matrix, from a file or from memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/theory/markov/chain.hpp"

namespace foata {

// A row whose sum is this close to 1 is rescaled without being asked.
inline constexpr double row_sum_tolerance = 1e-9;

struct ChainOptions {
  bool normalize = false;  // divide each row by its sum, whatever that is
  bool transpose = false;  // the columns are the states left, and the rows the states entered
};

struct MatrixEntry {
  std::uint32_t row = 0;  // from 0
  std::uint32_t column = 0;
  double value = 0;
  std::uint32_t line = 0;  // for messages, if the entry comes from a text file
};

// "1", "2", ..., for states that have no names.
std::vector<std::string> numbered_states(std::size_t count);

// Checks and rescales the entries, which may come in any order and include zeros.
// Messages name `file`, if there is one.
Chain make_chain(std::vector<std::string> names, std::vector<MatrixEntry> entries,
                 const ChainOptions& options = {}, std::string_view file = {});

// A dense table, an edge list, Matrix Market or NPY, told apart by their content.
Chain read_chain(const std::string& path, const ChainOptions& options = {});

}  // namespace foata
