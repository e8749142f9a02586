#include <fmt/format.h>

#include <algorithm>

#include "host/io/read/cells.hpp"
#include "host/io/read/matrix_formats.hpp"
#include "host/io/read/name_index.hpp"

namespace foata {
namespace {

struct Banner {
  bool is_coordinate;
  bool is_pattern;
  bool is_symmetric;
};

struct Size {
  std::size_t states;
  std::size_t entries;
};

Banner parse_banner(const Record& record, std::string_view file) {
  const auto& words = record.cells;
  if (words.size() != 5 || !is_one_of(words[1], {"matrix"}) ||
      !is_one_of(words[2], {"coordinate", "array"}) ||
      !is_one_of(words[3], {"real", "double", "integer", "unsigned-integer", "pattern"}) ||
      !is_one_of(words[4], {"general", "symmetric"})) {
    refuse(file, record.line,
           "the banner must be '%%MatrixMarket matrix', then coordinate or array, then real, "
           "integer or pattern, then general or symmetric");
  }
  const bool is_coordinate = is_one_of(words[2], {"coordinate"});
  return {is_coordinate, is_coordinate && is_one_of(words[3], {"pattern"}),
          is_one_of(words[4], {"symmetric"})};
}

bool next_data(Records& records, Record& record) {
  while (records.next(record)) {
    if (!record.cells[0].starts_with('%')) return true;
  }
  return false;
}

void require_cells(const Record& record, std::size_t count, std::string_view file) {
  if (record.cells.size() == count) return;
  refuse(file, record.line, fmt::format("expected {} numbers, not {}", count, record.cells.size()));
}

std::uint32_t read_count(const Record& record, std::size_t column, std::size_t largest,
                         std::string_view file) {
  const std::size_t count = to_count(record.cells[column]).value_or(0);
  if (count < 1 || count > largest) {
    refuse(file, record.line,
           fmt::format("column {}: {} must be a whole number from 1 to {}", column + 1,
                       excerpt(record.cells[column]), largest));
  }
  return static_cast<std::uint32_t>(count);
}

Size parse_size(const Record& record, const Banner& banner, std::string_view file) {
  require_cells(record, banner.is_coordinate ? 3 : 2, file);
  const std::size_t rows = read_count(record, 0, max_states, file);
  const std::size_t columns = read_count(record, 1, max_states, file);
  if (rows != columns) {
    refuse(file, record.line, fmt::format("the matrix must be square, not {} x {}", rows, columns));
  }
  if (banner.is_coordinate) return {rows, read_count(record, 2, max_input_values, file)};
  const std::size_t entries = banner.is_symmetric ? rows * (rows + 1) / 2 : rows * rows;
  require_within_value_limit(file, entries);
  return {rows, entries};
}

}  // namespace

std::optional<NamedMatrix> read_matrix_market(const Source& source) {
  const std::string_view file = source.name;
  Record record;
  // Splitting by blanks would stumble on the quotes of a CSV file.
  const std::string_view top = std::string_view(source.bytes).substr(0, 256);
  const std::size_t mark = std::min(top.find("%%"), top.size());
  if (!is_one_of(top.substr(mark, 14), {"%%MatrixMarket"})) return std::nullopt;
  Records records(source, ' ');
  if (!records.next(record)) return std::nullopt;
  const Banner banner = parse_banner(record, file);
  if (!next_data(records, record)) refuse(file, 0, "no data below the banner");
  const Size size = parse_size(record, banner, file);
  const std::size_t size_line = record.line;

  NamedMatrix matrix;
  matrix.entries.reserve(std::min(size.entries, source.bytes.size() / 2));
  NumberReader numbers(file, ' ');
  const std::size_t value_column = banner.is_coordinate ? 2 : 0;
  MatrixEntry entry{.value = 1};
  std::size_t seen = 0;
  for (; next_data(records, record); ++seen) {
    if (seen >= size.entries) continue;
    require_cells(record, value_column + (banner.is_pattern ? 0 : 1), file);
    entry.line = static_cast<std::uint32_t>(record.line);
    if (banner.is_coordinate) {
      entry.row = read_count(record, 0, size.states, file) - 1;
      entry.column = read_count(record, 1, size.states, file) - 1;
    }
    if (!banner.is_pattern) {
      entry.value =
          static_cast<double>(numbers.read(record.cells[value_column], record.line, value_column));
    }
    if (entry.value != 0) {
      matrix.entries.push_back(entry);
      if (banner.is_symmetric && entry.row != entry.column) {
        matrix.entries.push_back({entry.column, entry.row, entry.value, entry.line});
      }
    }
    // An array runs down the columns; a symmetric one starts each at the diagonal.
    if (!banner.is_coordinate && ++entry.row == size.states) {
      ++entry.column;
      entry.row = banner.is_symmetric ? entry.column : 0;
    }
  }
  numbers.finish();
  if (seen != size.entries) {
    refuse(file, size_line,
           fmt::format("{} entries are announced but {} follow", size.entries, seen));
  }
  matrix.names = numbered_states(size.states);
  return matrix;
}

}  // namespace foata
