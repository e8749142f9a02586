#include "host/io/read/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "host/io/read/cells.hpp"
#include "host/io/read/layout.hpp"
#include "host/io/read/name_index.hpp"
#include "host/io/read/npy.hpp"

namespace foata {
namespace {

// Any text may be a label, so what marks a heading is that none of its cells comes again.
bool recurs(std::span<const std::string_view> cells, Records below) {
  std::unordered_set<std::string_view> distinct;
  for (const std::string_view cell : cells) {
    if (!distinct.insert(cell).second) return true;
  }
  constexpr std::size_t records_seen = 100'000;
  Record record;
  for (std::size_t i = 0; i < records_seen && below.next(record); ++i) {
    for (const std::string_view cell : record.cells) {
      if (distinct.contains(cell)) return true;
    }
  }
  return false;
}

bool is_numeric(std::string_view cell) { return to_number(cell).has_value(); }

bool has_usual_column_name(std::span<const std::string_view> cells) {
  return std::ranges::any_of(cells, [](std::string_view cell) {
    return is_one_of(cell, {"state", "states", "label", "labels", "value", "values", "sequence",
                            "observation", "category", "class", "status", "index", "id", "date"});
  });
}

bool is_plain_header(const Record& record, const Records& below) {
  Record next;
  if (!Records(below).next(next)) return false;
  const auto& cells = record.cells;
  if (cells.size() > 1 && cells[0].empty()) return !next.cells[0].empty();
  if (is_missing(cells[0])) return false;
  const bool is_above_numbers =
      std::ranges::none_of(cells, is_numeric) && std::ranges::all_of(next.cells, is_numeric);
  const bool is_above_r_rows = record.starts_quoted && next.starts_quoted && next.cells[0] == "1" &&
                               next.cells.size() == cells.size() + 1;
  const bool is_generated = cells.size() > 1
                                ? !is_numeric(cells[0]) && is_numbered(cells)
                                : cells[0] == "V1" || (cells[0] == "x" && record.starts_quoted);
  const bool fits = next.cells.size() <= cells.size();
  return is_above_r_rows ||
         (fits && (is_above_numbers || is_generated || has_usual_column_name(cells)) &&
          !recurs(cells, below));
}

std::optional<InputTable> table_below_title(Records records) {
  Record title;
  if (!records.next(title) || is_numeric(title.cells[0])) return std::nullopt;
  Record header;
  if (recurs(std::span(title.cells).first(1), records) || !records.next(header))
    return std::nullopt;
  if (is_empty_cell(header) && !records.next(header)) return std::nullopt;
  if (!is_plain_header(header, records)) return std::nullopt;
  return InputTable{std::move(header), records};
}

InputTable find_label_table(const Records& records, const TableOptions& options) {
  if (auto table = table_from_options(records, options)) return std::move(*table);
  InputTable headless{std::nullopt, records};
  Records below = records;
  Record first;
  Record second;
  if (records.is_printed_list() || !below.next(first) || !Records(below).next(second)) {
    return headless;
  }
  if (is_plain_header(first, below)) return {first, below};
  if (auto table = table_below_title(records)) return std::move(*table);

  std::span<const std::string_view> labels(first.cells);
  const auto column = column_number(options);
  if (column && *column < labels.size()) labels = labels.subspan(*column, 1);
  const bool could_be_from_pandas =
      labels[0] == "0" && is_numbered(labels) && has_csv_name(records);
  if (std::ranges::all_of(labels, is_numeric) && std::ranges::all_of(second.cells, is_numeric) &&
      !could_be_from_pandas) {
    return headless;
  }
  if (is_missing(labels[0]) || recurs(labels, below)) return headless;
  if (first.cells.size() > 1 && first_column_counts(below, 3)) return {first, below};
  refuse_possible_header(records, first);
}

// A column of labels such as "light rain" splits into lines of one to three words.
bool could_be_phrases(Records records) {
  if (records.separator() != ' ' || records.is_printed_list()) return false;
  if (const auto table = table_below_title(records)) records = table->body;
  bool has_word = false;
  bool has_phrase = false;
  for (Record record; records.next(record);) {
    if (record.cells.size() > 3 || record.starts_quoted) return false;
    has_word |= record.cells.size() == 1;
    has_phrase |= record.cells.size() > 1 && !is_numeric(record.cells[0]);
  }
  return has_word && has_phrase;
}

Records split_labels(const Source& source, const TableOptions& options) {
  const Records records(source);
  if (source.bytes.find(' ') == std::string::npos || !could_be_phrases(records)) return records;
  if (options.column.empty() && !has_csv_name(records)) {
    refuse(source.name, 0,
           "spaces could separate labels or be part of them; use --column 1 for one label a line, "
           "or separate the labels by commas");
  }
  return {source, '\n'};
}

// In a table of days and states, say, the rows are not sequences.
void require_sequences(const InputTable& table, const DataCells& data) {
  constexpr std::size_t rows_seen = 100;
  Records records = table.body;
  if (table.header && table.header->cells.size() > data.first_column() + 1 &&
      has_usual_column_name(std::span(table.header->cells).subspan(data.first_column()))) {
    refuse(records.file(), table.header->line, "choose the column of states with --column");
  }
  std::unordered_set<std::string_view> firsts;
  std::unordered_set<std::string_view> others;
  Record record;
  for (std::size_t i = 0; i < rows_seen && records.next(record); ++i) {
    const auto cells = data.of(record);
    if (cells.size() < 2 || cells.size() > rows_seen || !firsts.insert(cells[0]).second) return;
    others.insert(cells.begin() + 1, cells.end());
  }
  const auto is_state = [&](std::string_view cell) { return others.contains(cell); };
  if (firsts.size() < 3 || 2 * std::ranges::count_if(firsts, is_state) >= std::ssize(firsts))
    return;
  refuse(records.file(), 0,
         fmt::format("column {} looks like names or times rather than states; choose the column "
                     "of states with --column",
                     data.first_column() + 1));
}

// A and a may well be two states, but WET beside wet is more often a slip.
void note_similar_labels(LabelSequences& result) {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& label : result.labels) {
    const std::string plain = to_lower(label.substr(0, label.find_last_not_of(".!?") + 1));
    const auto [other, is_new] = spellings.try_emplace(plain, label);
    if (is_new) continue;
    result.notes.push_back(fmt::format("{} and {} are read as different states",
                                       excerpt(other->second), excerpt(label)));
    return;
  }
}

}  // namespace

LabelSequences read_labels(const std::string& path, const TableOptions& options) {
  const Source source = read_source(path);
  if (is_npy(source)) refuse(source.name, 0, "labels are read from text or CSV, not from NPY");
  const InputTable table = find_label_table(split_labels(source, options), options);
  const DataCells data(table, options, false);
  if (options.column.empty()) require_sequences(table, data);

  LabelSequences result;
  NameIndex index(source.name);
  std::uint32_t labels_checked = 0;
  Record record;
  for (Records records = table.body; records.next(record);) {
    const auto cells = data.of(record);
    require_within_value_limit(source.name, result.indices.size() + cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      result.indices.push_back(index.add(cells[i]));
      if (result.indices.back() < labels_checked) continue;
      ++labels_checked;
      // "None" is a likely name for a state.
      if (is_missing(cells[i]) && !is_one_of(cells[i], {"none"})) {
        refuse(source.name, record.line,
               fmt::format("column {}: {} is a missing value; split the sequence there, or rename "
                           "the state",
                           data.first_column() + i + 1, excerpt(cells[i])));
      }
    }
    result.starts.push_back(result.indices.size());
  }
  if (result.indices.empty()) refuse(source.name, 0, "no data");
  if (result.indices.size() == result.size()) result.starts = {0, result.indices.size()};

  NameIndex::Sorted sorted = index.sorted();
  for (std::uint32_t& label : result.indices) label = sorted.position[label];
  result.labels = std::move(sorted.names);
  result.notes = data.notes();
  note_similar_labels(result);
  return result;
}

}  // namespace foata
