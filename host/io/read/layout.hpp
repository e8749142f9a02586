// Where the data of a table are: below which header, and in which columns.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/read/records.hpp"
#include "host/io/read/table_options.hpp"

namespace foata {

// A header is sought among this many records from the top.
inline constexpr std::size_t max_heading_records = 100;

struct InputTable {
  std::optional<Record> header;
  Records body;
};

// The table below the first record that `is_header` accepts, if one is near the top.
template <class Predicate>
std::optional<InputTable> find_header(Records records, Predicate is_header) {
  Record record;
  for (std::size_t i = 0; i < max_heading_records && records.next(record); ++i) {
    if (is_header(record, records)) return InputTable{std::move(record), records};
  }
  return std::nullopt;
}

// The table whose header names the chosen column, or is the first record or absent by request.
// Nothing if the options leave the header to be guessed.
std::optional<InputTable> table_from_options(const Records& records, const TableOptions& options);

// Skips the records of words above the numbers; the last of them is the header.
// Given a column (from 0), only that one has to hold numbers.
InputTable skip_headings(Records records, std::optional<std::size_t> column = std::nullopt);

// The chosen column, from 0, if it is chosen by number.
std::optional<std::size_t> column_number(const TableOptions& options);

// Whether the cells are one prefix followed by 0, 1, 2, ... or 1, 2, 3, ...: p1, p2 or V1, V2.
bool is_numbered(std::span<const std::string_view> cells);

// Whether there are at least so many records, and they start with 0, 1, 2, ... or 1, 2, 3, ...
bool first_column_counts(Records records, std::size_t fewest_records);

bool has_csv_name(const Records& records);

[[noreturn]] void refuse_possible_header(const Records& records, const Record& record);

// The cells of each record that hold data: the chosen column, or all but the row's name.
class DataCells {
 public:
  // `names_rows` says that the caller has seen row names which the header does not reveal.
  DataCells(const InputTable& table, const TableOptions& options, bool names_rows);

  std::span<const std::string_view> of(const Record& record) const;

  std::size_t first_column() const { return first_column_; }

  // What was left out, for the user to see.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void choose_column(const InputTable& table, const TableOptions& options, std::size_t shift);

  std::string_view file_;
  std::size_t first_column_ = 0;
  bool is_one_column_ = false;
  std::optional<std::size_t> table_width_;
  std::vector<std::string> notes_;
};

}  // namespace foata
