#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "host/io/read/cells.hpp"
#include "host/io/read/layout.hpp"
#include "host/io/read/matrix_formats.hpp"
#include "host/io/read/name_index.hpp"

namespace foata {
namespace {

// The position of the first of these names that the header has; its width if it has none.
std::size_t find_column(const Record& header, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
      if (is_one_of(header.cells[i], {name})) return i;
    }
  }
  return header.cells.size();
}

std::size_t from_column(const Record& header) { return find_column(header, {"from", "source"}); }
std::size_t to_column(const Record& header) { return find_column(header, {"to", "target"}); }

std::size_t weight_column(const Record& header) {
  return find_column(header, {"probability", "prob", "p", "weight", "count", "freq", "value"});
}

std::size_t length_column(const Record& header) {
  return find_column(header, {"distance", "dist", "length", "cost", "weight", "value"});
}

using Columns = std::array<DataCells, 3>;  // from, to and the value

template <class FindValue>
std::optional<InputTable> find_edge_header(const Records& records, FindValue value_column) {
  return find_header(records, [&](const Record& record, const Records& /*below*/) {
    constexpr std::size_t most_columns = 100;
    const std::size_t width = record.cells.size();
    return width <= most_columns &&
           std::max({from_column(record), to_column(record), value_column(record)}) < width;
  });
}

Columns named_columns(const InputTable& table, const Record& header, std::size_t value_column) {
  const auto column_at = [&](std::size_t position) {
    return DataCells(table, {.column = std::string(header.cells[position])}, false);
  };
  return {column_at(from_column(header)), column_at(to_column(header)), column_at(value_column)};
}

NamedMatrix read_edges(const InputTable& table, const Columns& columns) {
  const Records& records = table.body;
  const auto& [from, to, weight] = columns;
  NamedMatrix matrix;
  NameIndex index(records.file());
  NumberReader numbers(records.file(), records.separator());
  Record record;
  const auto state_in = [&](const DataCells& column) {
    const std::string_view name = column.of(record)[0];
    if (name.empty()) {
      refuse(records.file(), record.line,
             fmt::format("no name in column {}", column.first_column() + 1));
    }
    return index.add(name);
  };
  std::string_view last_name;
  std::uint32_t row = 0;
  for (Records body = table.body; body.next(record);) {
    // Edges usually come grouped by source, and a look-up among a million names is slow.
    if (last_name.empty() || from.of(record)[0] != last_name) row = state_in(from);
    last_name = from.of(record)[0];
    const Number value = numbers.read(weight.of(record)[0], record.line, weight.first_column());
    matrix.entries.push_back(
        {row, state_in(to), static_cast<double>(value), static_cast<std::uint32_t>(record.line)});
    require_within_value_limit(records.file(), matrix.entries.size());
  }
  numbers.finish();
  if (matrix.entries.empty() && table.header)
    refuse(records.file(), table.header->line, "no data below the header");

  NameIndex::Sorted sorted = index.sorted();
  for (MatrixEntry& entry : matrix.entries) {
    entry.row = sorted.position[entry.row];
    entry.column = sorted.position[entry.column];
  }
  matrix.names = std::move(sorted.names);
  return matrix;
}

}  // namespace

std::optional<NamedMatrix> read_edge_list(const Records& records) {
  const auto table = find_edge_header(records, weight_column);
  if (!table || !table->header) return std::nullopt;
  return read_edges(*table, named_columns(*table, *table->header, weight_column(*table->header)));
}

NamedMatrix read_edge_lengths(const Records& records) {
  if (const auto table = find_edge_header(records, length_column); table && table->header) {
    return read_edges(*table, named_columns(*table, *table->header, length_column(*table->header)));
  }
  const InputTable table = skip_headings(records, 2);
  if (table.header &&
      find_column(*table.header, {"x", "lat", "latitude"}) < table.header->cells.size()) {
    refuse(records.file(), table.header->line,
           "these look like coordinates, not edges; give them in a TSPLIB file");
  }
  Record record;
  for (Records body = table.body; body.next(record);) {
    if (record.cells.size() == 3) continue;
    refuse(records.file(), record.line,
           fmt::format("an edge has 3 cells (from, to, weight), not {}; a table with more columns "
                       "needs those names in its header",
                       record.cells.size()));
  }
  const auto column = [&](const char* number) {
    return DataCells(table, {.column = number}, false);
  };
  return read_edges(table, {column("1"), column("2"), column("3")});
}

}  // namespace foata
