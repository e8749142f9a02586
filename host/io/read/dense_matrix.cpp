// A square table of probabilities. Names may be numbers, so the shape of the table has to show
// whether the first row and the first column hold names.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "host/io/read/cells.hpp"
#include "host/io/read/layout.hpp"
#include "host/io/read/matrix_formats.hpp"

namespace foata {
namespace {

using Cells = std::span<const std::string_view>;

constexpr std::size_t max_dense_states = 10'000;

struct Shape {
  std::vector<std::string_view> first_column;
  std::size_t width = 0;
  bool has_empty_diagonal = true;
  bool has_fractions = false;
};

struct Names {
  std::size_t states = 0;
  std::vector<std::string_view> of_rows;  // either may be empty
  std::vector<std::string_view> of_columns;
  std::size_t header_line = 0;
};

bool is_fraction(std::string_view cell) {
  return cell.find_first_of(".,/%") != std::string_view::npos && to_number(cell);
}

Shape measure(Records records) {
  Shape shape;
  for (Record record; records.next(record);) {
    const std::size_t row = shape.first_column.size();
    if (row > max_dense_states) {
      refuse(records.file(), record.line,
             fmt::format("a dense matrix is limited to {} states; use Matrix Market, or an edge "
                         "list with the header from,to,probability",
                         max_dense_states));
    }
    if (row < record.cells.size() && !record.cells[row].empty()) shape.has_empty_diagonal = false;
    shape.has_fractions = shape.has_fractions || std::ranges::any_of(record.cells, is_fraction);
    shape.first_column.push_back(record.cells[0]);
    shape.width = std::max(shape.width, record.cells.size());
  }
  if (shape.first_column.empty()) refuse(records.file(), 0, "no data");
  return shape;
}

bool is_text(std::string_view cell) { return !is_missing(cell) && !to_number(cell); }

bool could_be_names(Cells cells) {
  return std::ranges::count(cells, "") == 0 && std::ranges::none_of(cells, is_fraction);
}

// Integers that count up, or that are too large to stand among probabilities.
bool are_integer_names(Cells cells, const Shape& shape) {
  const auto is_large = [](std::string_view cell) { return to_count(cell).value_or(0) > 1; };
  return is_numbered(cells) ||
         (shape.has_fractions && could_be_names(cells) && std::ranges::any_of(cells, is_large));
}

bool are_the_same_names(Cells a, Cells b) {
  std::vector left(a.begin(), a.end());
  std::vector right(b.begin(), b.end());
  std::ranges::sort(left);
  std::ranges::sort(right);
  return left == right && std::ranges::adjacent_find(left) == left.end();
}

// Whether the first record of what looked like data is a header after all.
bool is_numeric_header(const Record& first, const Shape& shape, std::string_view file) {
  const Cells top(first.cells);
  const Cells side = Cells(shape.first_column).subspan(1);
  if (side.empty()) return false;
  if (top.size() == side.size() && could_be_names(top)) {
    if (shape.width > top.size()) return are_the_same_names(top, side) && first.width < shape.width;
    return first.starts_quoted || are_integer_names(top, shape) ||
           std::ranges::any_of(top, is_text);
  }
  if (top.size() != side.size() + 1 || to_number(top[0])) return false;
  const Cells names = top.subspan(1);
  if (is_text(top[0]) && are_the_same_names(names, side)) return true;
  if (is_numbered(names) && names.size() > 1 && std::ranges::all_of(side, is_text)) return true;
  if (!top[0].empty() || !are_the_same_names(names, side)) return false;
  if (first.starts_quoted || !shape.has_empty_diagonal) return true;
  if (names.size() == 1 || !could_be_names(names)) return false;
  refuse(file, first.line,
         "this line could hold states or weights; write a word in its first cell if it holds "
         "states, or 0 if it holds weights");
}

// Moves `table` past the header, if there is one.
Names find_names(InputTable& table) {
  const std::string_view file = table.body.file();
  Shape shape = measure(table.body);
  Records below = table.body;
  Record first;
  below.next(first);
  if (!below.is_printed_list() && is_numeric_header(first, shape, file)) {
    table = {first, below};
    shape.first_column.erase(shape.first_column.begin());
  }
  const Cells side(shape.first_column);
  const std::size_t states = side.size();
  if (is_total(side.back())) {
    refuse(file, 0, fmt::format("row {} holds totals; remove or rename it", excerpt(side.back())));
  }
  // A heading as wide as neither the states nor the table is a title.
  const std::size_t header_width = table.header ? table.header->cells.size() : 0;
  const bool has_header = header_width == states || header_width == shape.width ||
                          (header_width == states + 1 && first.width >= header_width &&
                           (table.header->cells[0].empty() || is_text(side[0])));
  const bool has_row_names =
      std::ranges::all_of(side, is_text) || (has_header && shape.width > states) ||
      (has_header && header_width > states) ||
      (shape.width == states + 1 && states > 1 && are_integer_names(side, shape));
  const std::size_t columns = std::max(shape.width, has_header ? header_width : 0) - has_row_names;
  const bool has_empty_corner = has_header && table.header->cells[0].empty();
  if (columns > states || (has_header && header_width - has_empty_corner < states) ||
      first.width - has_row_names + (has_header ? 1 : 0) < states) {
    refuse(file, first.line,
           fmt::format("the matrix must be square, but it has {} rows of up to {} numbers; an edge "
                       "list needs the header from,to,probability",
                       states, columns));
  }
  Names names;
  names.states = states;
  if (has_row_names) names.of_rows = shape.first_column;
  if (has_header && table.header) {
    const Cells cells = Cells(table.header->cells).last(states);
    names.of_columns.assign(cells.begin(), cells.end());
    names.header_line = table.header->line;
  }
  return names;
}

// R prints [1,] and [,1] beside a matrix that has no names.
void drop_r_indices(std::vector<std::string_view>& names) {
  if (!names.empty() && (names[0] == "[1,]" || names[0] == "[,1]")) names.clear();
}

// The state of each column. Names that a program made up, such as V1, V2, yield to the others.
std::vector<std::uint32_t> match_columns(Names& names, std::size_t states, std::string_view file) {
  std::vector<std::uint32_t> state_of(states);
  std::iota(state_of.begin(), state_of.end(), 0);
  if (names.of_rows.empty()) names.of_rows = names.of_columns;
  if (names.of_columns.empty() || names.of_columns == names.of_rows) return state_of;

  const bool are_spelt_alike = are_the_same_names(names.of_rows, names.of_columns);
  const auto key = [&](std::string_view name) {
    return are_spelt_alike ? std::string(name) : to_lower(name);
  };
  std::unordered_map<std::string, std::uint32_t> rows;
  for (std::uint32_t state = 0; state < states; ++state) rows[key(names.of_rows[state])] = state;
  const auto is_row = [&](std::string_view name) { return rows.contains(key(name)); };
  if (std::ranges::none_of(names.of_columns, is_row)) {
    if (is_numbered(names.of_rows) && to_count(names.of_rows[0]) &&
        !is_numbered(names.of_columns)) {
      names.of_rows = names.of_columns;
      return state_of;
    }
    if (is_numbered(names.of_columns)) return state_of;
  }
  for (std::size_t column = 0; column < states; ++column) {
    const auto row = rows.find(key(names.of_columns[column]));
    if (row == rows.end()) {
      refuse(file, names.header_line,
             fmt::format("column {} has no row of its own; rows and columns must have the same "
                         "names, spelt alike",
                         excerpt(names.of_columns[column])));
    }
    state_of[column] = row->second;
    rows.erase(row);
  }
  return state_of;
}

std::vector<std::string> state_names(Cells cells, std::size_t states, std::string_view file) {
  if (cells.empty()) return numbered_states(states);
  std::vector<std::string> names;
  for (const std::string_view cell : cells) {
    if (cell.empty()) refuse(file, 0, fmt::format("state {} has no name", names.size() + 1));
    names.push_back(to_name(cell));
  }
  return names;
}

}  // namespace

NamedMatrix read_dense_matrix(const Records& records) {
  const std::string_view file = records.file();
  InputTable table = skip_headings(records);
  Names names = find_names(table);
  const std::size_t first_column = names.of_rows.empty() ? 0 : 1;
  const std::size_t states = names.states;
  drop_r_indices(names.of_rows);
  drop_r_indices(names.of_columns);
  const std::vector<std::uint32_t> state_of = match_columns(names, states, file);

  NamedMatrix matrix{state_names(names.of_rows, states, file), {}};
  NumberReader numbers(file, records.separator());
  Record record;
  for (std::uint32_t row = 0; table.body.next(record); ++row) {
    if (record.width < first_column + states) {
      refuse(file, record.line,
             fmt::format("{} cells where {} are needed; write the zeros too", record.width,
                         first_column + states));
    }
    for (std::size_t column = 0; column < states; ++column) {
      const std::size_t at = first_column + column;
      const bool is_empty = at >= record.cells.size() || record.cells[at].empty();
      const Number value = is_empty ? 0 : numbers.read(record.cells[at], record.line, at);
      // One entry is kept even if it is 0, so that a row of zeros has a line to be named by.
      if (value == 0 && column > 0) continue;
      matrix.entries.push_back({row, state_of[column], static_cast<double>(value),
                                static_cast<std::uint32_t>(record.line)});
    }
  }
  numbers.finish();
  return matrix;
}

}  // namespace foata
