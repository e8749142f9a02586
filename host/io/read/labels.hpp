// Observed sequences of states: one sequence a line, or one sequence in a column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/io/read/table_options.hpp"

namespace foata {

// At least one sequence, and none of them empty.
struct LabelSequences {
  std::vector<std::string> labels;     // distinct; numbers by value, then text in natural order
  std::vector<std::uint32_t> indices;  // into `labels`
  std::vector<std::size_t> starts{0};  // one more than there are sequences
  std::vector<std::string> notes;      // what was left out, and labels that look alike

  std::size_t size() const { return starts.size() - 1; }

  std::span<const std::uint32_t> operator[](std::size_t sequence) const {
    return std::span(indices).subspan(starts[sequence], starts[sequence + 1] - starts[sequence]);
  }
};

LabelSequences read_labels(const std::string& path, const TableOptions& options = {});

}  // namespace foata
