// Text as a series of records of cells: CSV in its dialects, or lists as Python and R print them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "host/io/read/source.hpp"

namespace foata {

struct Record {
  std::size_t line = 0;
  std::vector<std::string_view> cells;  // at least one; no quotes, and no empty cells at the end
  std::size_t width = 0;                // counts the empty cells at the end too
  bool starts_quoted = false;           // R quotes names, and never numbers
};

// A lone "" is how pandas writes a missing value in a single column.
inline bool is_empty_cell(const Record& record) {
  return record.cells.size() == 1 && record.cells[0].empty();
}

// A cursor that skips comments and empty rows. Copying it is cheap, and is the way to look ahead.
// The source must outlive the cursor and its records.
class Records {
 public:
  // Finds the separator from the first lines.
  explicit Records(const Source& source);

  // With a given separator: ' ' is any run of blanks, and '\n' makes each line one cell.
  Records(const Source& source, char separator);

  bool next(Record& record);

  std::string_view file() const { return file_; }
  char separator() const { return separator_; }
  bool is_printed_list() const { return syntax_ != Syntax::table; }

 private:
  enum class Syntax : char { table, brackets, r_vector };

  void skip_comments();
  void advance_to(const char* position);
  void split_line(Record& record);
  void split_r_vector(Record& record);
  void split_brackets(Record& record);
  char vote_for_separator() const;

  std::string_view file_;
  const char* position_;
  const char* end_;
  std::size_t line_ = 1;
  char separator_;
  Syntax syntax_ = Syntax::table;
  std::ptrdiff_t open_brackets_ = 0;
};

}  // namespace foata
