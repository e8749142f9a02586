// Lists of numbers from text, CSV or NPY: one list a line, or one list in a column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/read/cells.hpp"
#include "host/io/read/source.hpp"
#include "host/io/read/table_options.hpp"

namespace foata {

// At least one list, none of them empty, and no NaN.
struct Rows {
  std::vector<Number> values;
  std::vector<std::size_t> starts{0};  // one more than there are lists
  std::vector<std::string> notes;      // what was left out as a header or as row names

  // No header explains a first column that runs 1, 2, 3, ...: it may not be data.
  bool may_start_with_index = false;

  std::string file;
  std::vector<std::uint32_t> lines;  // of each list, or of each value of a column; none for NPY

  std::size_t size() const { return starts.size() - 1; }

  std::span<const Number> operator[](std::size_t list) const {
    return std::span(values).subspan(starts[list], starts[list + 1] - starts[list]);
  }

  // Throws BadInput that names the place of this entry in the file. Both indices count from 0.
  [[noreturn]] void refuse_entry(std::size_t list, std::size_t entry, std::string_view cause) const;
};

Rows read_rows(const std::string& path, const TableOptions& options = {});
Rows read_rows(const Source& source, const TableOptions& options);

}  // namespace foata
