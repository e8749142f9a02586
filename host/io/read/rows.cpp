#include "host/io/read/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/io/read/layout.hpp"
#include "host/io/read/npy.hpp"

namespace foata {
namespace {

void read_npy_rows(const Source& source, const TableOptions& options, Rows& rows) {
  const NpyArray array(source);
  const auto column = column_number(options);
  if (!options.column.empty() && !(column && *column < array.columns())) {
    refuse(source.name, 0,
           fmt::format("--column must be a number from 1 to {}, not {}", array.columns(),
                       excerpt(options.column)));
  }
  const std::size_t first = column.value_or(0);
  const std::size_t width = column ? 1 : array.columns();
  rows.values.reserve(array.rows() * width);
  for (std::size_t row = 0; row < array.rows(); ++row) {
    for (std::size_t i = first; i < first + width; ++i) {
      const Number value = array.at(row, i);
      if (std::isnan(value)) {
        refuse(source.name, 0,
               fmt::format("row {}, column {}: NaN is a missing value; fill it in or remove it",
                           row + 1, i + 1));
      }
      rows.values.push_back(value);
    }
    if (width > 1 || row + 1 == array.rows()) rows.starts.push_back(rows.values.size());
  }
}

// Columns that were never named are 0, 1, 2, ... in what pandas writes.
void find_numeric_header(InputTable& table) {
  Records below = table.body;
  Record first;
  Record second;
  if (below.is_printed_list() || !below.next(first)) return;
  const bool has_corner = first.cells[0].empty() || is_one_of(first.cells[0], {"index"});
  if (!has_corner && (first.cells[0] != "0" || table.header)) return;
  if (!is_numbered(std::span(first.cells).subspan(has_corner ? 1 : 0))) return;
  if (!Records(below).next(second) || second.cells[0].empty()) return;
  if (!has_corner) {
    const bool could_be_from_pandas =
        second.width == first.width ? below.separator() != ' ' || has_csv_name(below)
                                    : second.width == first.width + 1 && second.cells[0] == "0" &&
                                          first_column_counts(below, 2);
    if (!could_be_from_pandas) return;
    const bool all_counts = std::ranges::all_of(
        second.cells, [](std::string_view cell) { return to_count(cell).has_value(); });
    if (all_counts || first.cells.size() == 1) refuse_possible_header(below, first);
  }
  table = {std::move(first), below};
}

InputTable find_number_table(const Records& records, const TableOptions& options) {
  if (auto table = table_from_options(records, options)) return std::move(*table);
  if (records.is_printed_list()) return {std::nullopt, records};
  InputTable table = skip_headings(records, column_number(options));
  find_numeric_header(table);
  return table;
}

// Every record must start with a name; otherwise a mistyped number would pass for one.
bool has_row_names(Records records) {
  Record record;
  std::size_t seen = 0;
  std::size_t widest = 0;
  for (; records.next(record); ++seen) {
    const std::string_view cell = record.cells[0];
    if (to_number(cell) || (!cell.empty() && is_missing(cell))) return false;
    widest = std::max(widest, record.cells.size());
  }
  return seen > 1 && widest > 1;
}

// A column of decimal commas splits into pairs of integers.
void require_no_split_decimals(const Rows& rows) {
  if (rows.size() < 2) return;
  std::optional<std::size_t> suspect;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto list = rows[i];
    if (list.size() > 2 || list[0] != std::trunc(list[0])) return;
    if (list.size() == 1) continue;
    if (list[1] < 0 || list[1] != std::trunc(list[1])) return;
    if (!suspect && std::max(std::abs(list[0]), list[1]) > 2) suspect = i;
  }
  if (!suspect) return;
  rows.refuse_entry(*suspect, 0,
                    "the comma could mark decimals or separate two numbers; write decimals with a "
                    "point, or add a header that names both columns");
}

void read_text_rows(const Source& source, const TableOptions& options, Rows& rows) {
  const InputTable table = find_number_table(Records(source), options);
  const DataCells data(table, options, options.column.empty() && has_row_names(table.body));
  NumberReader numbers(source.name, table.body.separator());
  rows.values.reserve(std::min(source.bytes.size() / 2 + 1, max_input_values));
  Record record;
  for (Records records = table.body; records.next(record);) {
    const auto cells = data.of(record);
    require_within_value_limit(source.name, rows.values.size() + cells.size());
    std::size_t column = data.first_column();
    for (const std::string_view cell : cells) {
      rows.values.push_back(numbers.read(cell, record.line, column++));
    }
    rows.starts.push_back(rows.values.size());
    rows.lines.push_back(static_cast<std::uint32_t>(record.line));
  }
  numbers.finish();
  if (rows.values.empty()) refuse(source.name, 0, "no data");
  rows.notes = data.notes();

  const bool names_columns = table.header && table.header->cells.size() > 1;
  if (rows.values.size() == rows.size()) {
    rows.starts = {0, rows.values.size()};
  } else if (!names_columns && data.first_column() == 0 && !table.body.is_printed_list()) {
    if (table.body.separator() == ',') require_no_split_decimals(rows);
    rows.may_start_with_index = rows.size() >= 3 && first_column_counts(table.body, 3);
  }
}

}  // namespace

void Rows::refuse_entry(std::size_t list, std::size_t entry, std::string_view cause) const {
  if (!lines.empty()) refuse(file, lines[lines.size() == size() ? list : entry], cause);
  if (size() == 1) refuse(file, 0, fmt::format("entry {}: {}", entry + 1, cause));
  refuse(file, 0, fmt::format("row {}: {}", list + 1, cause));
}

Rows read_rows(const std::string& path, const TableOptions& options) {
  return read_rows(read_source(path), options);
}

Rows read_rows(const Source& source, const TableOptions& options) {
  Rows rows;
  rows.file = source.name;
  if (is_npy(source)) {
    read_npy_rows(source, options, rows);
  } else {
    read_text_rows(source, options, rows);
  }
  return rows;
}

}  // namespace foata
