#include "host/io/read/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/read/cells.hpp"

namespace foata {
namespace {

// A mistyped number, such as 3x or $5, must be refused rather than skipped as a heading.
bool resembles_value(std::string_view cell) {
  if (cell.empty()) return false;
  if (is_digit(cell.front()) || is_missing(cell) || to_number(cell)) return true;
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  return std::ranges::any_of(cell, is_digit) && std::ranges::none_of(cell, is_letter) &&
         cell.front() != '[';
}

bool is_heading(const Record& record, std::optional<std::size_t> column) {
  const auto& cells = record.cells;
  if (column && *column < cells.size()) {
    return !cells[*column].empty() && !resembles_value(cells[*column]);
  }
  if (cells.size() == 1) return !cells[0].empty() && !resembles_value(cells[0]);
  const auto is_value = [](std::string_view cell) {
    return !cell.empty() && (to_number(cell) || is_missing(cell));
  };
  if (is_value(cells[0])) return false;
  const auto values = std::ranges::count_if(cells, is_value);
  return 2 * values < std::ssize(cells) - std::ranges::count(cells, "");
}

std::size_t count_named(const Record& record, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::count_if(
      record.cells, [&](std::string_view cell) { return is_one_of(cell, {name}); }));
}

std::string list_of(const Record& record) {
  constexpr std::size_t most_shown = 8;
  std::string list = excerpt(record.cells[0]);
  for (std::size_t i = 1; i < std::min(record.cells.size(), most_shown); ++i) {
    list += ", " + excerpt(record.cells[i]);
  }
  return record.cells.size() > most_shown ? list + ", ..." : list;
}

void require_columns_in_order(const Record& header, std::size_t first, std::string_view file) {
  const auto names = std::span(header.cells).subspan(first);
  std::vector sorted(names.begin(), names.end());
  std::ranges::sort(sorted, {}, [](std::string_view name) { return std::pair(name.size(), name); });
  if (is_numbered(names) || !is_numbered(sorted)) return;
  refuse(file, header.line,
         fmt::format("the numbered columns {} are out of order; sort them, or remove the header",
                     list_of(header)));
}

bool header_shows_row_names(const Record& header, const Records& body) {
  if (header.cells.size() < 2 || is_numbered(header.cells)) return false;
  return is_one_of(header.cells[0], {"", "unnamed: 0", "index", "id", "row", "sample", "#"}) ||
         first_column_counts(body, header.cells.size() == 2 ? 3 : header.cells.size() + 1);
}

}  // namespace

std::optional<InputTable> table_from_options(const Records& records, const TableOptions& options) {
  Records body = records;
  Record first;
  if (!options.column.empty() && !column_number(options)) {
    auto table = find_header(records, [&](const Record& record, const Records&) {
      return count_named(record, options.column) > 0;
    });
    if (table) return table;
    if (!body.next(first)) refuse(records.file(), 0, "no data");
    refuse(records.file(), first.line,
           fmt::format("no column is named {}; this line has {}", excerpt(options.column),
                       list_of(first)));
  }
  if (!options.header) return std::nullopt;
  if (*options.header && body.next(first)) return InputTable{std::move(first), body};
  return InputTable{std::nullopt, records};
}

InputTable skip_headings(Records records, std::optional<std::size_t> column) {
  InputTable whole{std::nullopt, records};
  InputTable table = whole;
  Record record;
  for (std::size_t i = 0; i <= max_heading_records && records.next(record); ++i) {
    if (table.header && is_empty_cell(record)) continue;
    // Words in the same columns just below a header are more likely a mistake in the data.
    const bool is_below_header = table.header && record.line == table.header->line + 1 &&
                                 record.cells.size() == table.header->cells.size() &&
                                 (column || record.cells.size() == 1);
    if (is_below_header || !is_heading(record, column)) return table;
    table = {record, records};
  }
  // With no numbers in sight, the second record is the likeliest to show the user what is wrong.
  table = whole;
  if (table.body.next(record) && Records(table.body).next(record)) return table;
  return whole;
}

std::optional<std::size_t> column_number(const TableOptions& options) {
  const auto number = to_count(options.column);
  if (number == 0U) refuse("", 0, "--column counts from 1");
  return number ? std::optional(*number - 1) : std::nullopt;
}

bool is_numbered(std::span<const std::string_view> cells) {
  if (cells.empty() || !(cells[0].ends_with('0') || cells[0].ends_with('1'))) return false;
  const std::string_view prefix = cells[0].substr(0, cells[0].find_last_not_of("0123456789") + 1);
  std::size_t expected = cells[0].ends_with('0') ? 0 : 1;
  return std::ranges::all_of(cells, [&](std::string_view cell) {
    return cell.starts_with(prefix) && to_count(cell.substr(prefix.size())) == expected++;
  });
}

bool first_column_counts(Records records, std::size_t fewest_records) {
  Record record;
  std::size_t seen = 0;
  for (std::size_t first = 1; records.next(record); ++seen) {
    if (seen == 0 && record.cells[0] == "0") first = 0;
    if (record.cells.size() < 2 || to_count(record.cells[0]) != first + seen) return false;
  }
  return seen >= fewest_records;
}

bool has_csv_name(const Records& records) {
  const std::string_view file = records.file();
  return is_one_of(file.substr(file.rfind('.') + 1), {"csv"});
}

void refuse_possible_header(const Records& records, const Record& record) {
  refuse(records.file(), record.line,
         fmt::format("{} could be a header or data; say which with --header or --no-header",
                     list_of(record)));
}

DataCells::DataCells(const InputTable& table, const TableOptions& options, bool names_rows)
    : file_(table.body.file()) {
  // R's write.table gives the row names no cell in the header.
  bool header_is_short = false;
  if (table.header) {
    notes_.push_back(fmt::format("line {} is read as a header", table.header->line));
    Record first;
    header_is_short = Records(table.body).next(first) && !table.header->cells[0].empty() &&
                      first.cells.size() == table.header->cells.size() + 1 &&
                      ((first.starts_quoted && table.header->starts_quoted) ||
                       (table.body.separator() != ',' && first_column_counts(table.body, 2)));
  }
  if (!options.column.empty()) {
    choose_column(table, options, header_is_short ? 1 : 0);
  } else if (names_rows || header_is_short ||
             (table.header && header_shows_row_names(*table.header, table.body))) {
    first_column_ = 1;
    notes_.emplace_back("column 1 is read as row names");
  }
  if (table.header && !is_one_column_) {
    require_columns_in_order(*table.header, header_is_short ? 0 : first_column_, file_);
  }
}

void DataCells::choose_column(const InputTable& table, const TableOptions& options,
                              std::size_t shift) {
  is_one_column_ = true;
  first_column_ = column_number(options).value_or(0);
  if (!table.header) return;
  const auto& names = table.header->cells;
  table_width_ = names.size() + shift;
  if (column_number(options)) return;
  if (count_named(*table.header, options.column) > 1) {
    refuse(file_, table.header->line,
           fmt::format("several columns are named {}; give --column a number",
                       excerpt(options.column)));
  }
  while (!is_one_of(names[first_column_], {options.column})) ++first_column_;
  first_column_ += shift;
}

std::span<const std::string_view> DataCells::of(const Record& record) const {
  const std::span cells(record.cells);
  if (cells.size() <= first_column_) {
    refuse(file_, record.line, fmt::format("no value in column {}", first_column_ + 1));
  }
  if (table_width_ && cells.size() > *table_width_) {
    refuse(file_, record.line,
           fmt::format("{} cells under a header of {}; put quotes around a cell that contains the "
                       "separator, and write decimals with a point",
                       cells.size(), *table_width_));
  }
  if (first_column_ > 0 && is_total(cells[0])) {
    refuse(file_, record.line, fmt::format("{} is a row of totals; remove it", excerpt(cells[0])));
  }
  return is_one_column_ ? cells.subspan(first_column_, 1) : cells.subspan(first_column_);
}

}  // namespace foata
