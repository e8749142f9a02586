#include "host/io/read/item_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cmath>
#include <filesystem>
#include <utility>

#include "host/io/read/or_library.hpp"
#include "host/io/read/rows.hpp"

namespace foata {
namespace {

[[noreturn]] void refuse_value(const Rows& rows, std::size_t index, std::string_view cause) {
  const auto start = std::ranges::upper_bound(rows.starts, index) - 1;
  rows.refuse_entry(static_cast<std::size_t>(start - rows.starts.begin()), index - *start, cause);
}

void require_fit(const Rows& rows, std::size_t index, Number capacity,
                 std::string_view advice = "") {
  const std::string fault = fault_of(rows.values[index], capacity);
  if (fault.empty()) return;
  refuse_value(rows, index, fmt::format("{}{}", fault, rows.values[index] > 0 ? advice : ""));
}

ItemList with_notes(ItemList list, const Rows& rows) {
  list.notes.insert(list.notes.begin(), rows.notes.begin(), rows.notes.end());
  return list;
}

bool is_count(Number value) { return value >= 1 && value == std::floor(value); }

// BPPLIB's files open with the number of entries and the capacity. An entry is a weight or, in the
// cutting-stock form, a line with a weight and how many items have it.
struct Bpplib {
  const Rows& rows;

  Number announced() const { return rows.values[0]; }
  Number capacity() const { return rows.values[1]; }

  bool could_open_so() const {
    return rows.values.size() >= 2 && is_count(announced()) &&
           (rows.size() == 1 || rows[0].size() == 1 ||
            (rows[0].size() == 2 && rows[1].size() != 2));
  }
  std::size_t entry_width() const {
    const bool has_pairs = rows.size() > 2 && rows.starts[2] == 2 && rows[2].size() == 2;
    return has_pairs ? 2 : 1;
  }
  std::size_t entries() const { return (rows.values.size() - 2) / entry_width(); }
  bool is_whole() const { return announced() * entry_width() == rows.values.size() - 2; }

  ItemList read(const ItemOptions& options) const {
    if (!could_open_so()) {
      refuse_value(rows, 0, "a BPPLIB file opens with the number of items and the capacity");
    }
    if (!is_whole()) {
      refuse_value(rows, rows.values.size() - 1,
                   fmt::format("the file ends after {} weights, but as a BPPLIB file it announces "
                               "{:.0f}{}; for a plain list, give --capacity and --layout list",
                               entries(), announced(),
                               entries() < announced() ? ", so it is cut short" : ""));
    }
    const Number full = options.capacity ? *options.capacity : capacity();
    std::vector<Number> weights;
    for (std::size_t index = 2; index < rows.values.size(); index += entry_width()) {
      require_fit(rows, index, full);
      const Number copies = entry_width() == 1 ? 1 : rows.values[index + 1];
      if (!is_count(copies) || copies > max_input_values - weights.size()) {
        refuse_value(
            rows, index,
            fmt::format("a demand must be a whole number from 1, and all together at most {}",
                        max_input_values));
      }
      weights.insert(weights.end(), static_cast<std::size_t>(copies), rows.values[index]);
    }
    return with_notes(in_common_unit(weights, full, "the BPPLIB instance"), rows);
  }
};

// Its first two numbers look like any others, so only the count and the capacity can show it.
bool is_bpplib(const Rows& rows, const ItemOptions& options) {
  if (options.layout != ItemLayout::unstated) return options.layout == ItemLayout::bpplib;
  const Bpplib file{rows};
  if (!options.table.column.empty() || rows.lines.size() < 2 || !file.could_open_so()) return false;
  const auto rest = std::span(rows.values).subspan(2);
  const bool has_capacity =
      file.entry_width() == 2 ||
      std::ranges::all_of(rest, [&](Number weight) { return weight <= file.capacity(); });
  if (!options.capacity) {
    return std::max(file.announced(), file.capacity()) > 1 && (file.is_whole() || has_capacity);
  }
  if (!has_capacity) return false;
  if (file.capacity() == *options.capacity) return file.announced() >= file.entries();
  if (!file.is_whole()) return false;
  if (std::max(file.announced(), file.capacity()) > *options.capacity) return true;
  refuse_value(rows, 0,
               "the first two numbers could be weights, or BPPLIB's count and capacity; say which "
               "with --layout list or --layout bpplib");
}

ItemList read_plain(const Rows& rows, const ItemOptions& options, Number usual_capacity,
                    std::string origin) {
  if (rows.size() > 1 && options.layout != ItemLayout::list) {
    std::size_t row = 0;
    while (rows[row].size() == 1) ++row;
    rows.refuse_entry(row, 0,
                      "a row has several numbers; choose the weights with --column, or take all "
                      "the numbers with --layout list");
  }
  const Number capacity = options.capacity ? *options.capacity : usual_capacity;
  for (std::size_t index = 0; index < rows.values.size(); ++index) {
    require_fit(rows, index, capacity, options.capacity ? "" : "; --capacity sets another");
  }
  return with_notes(in_common_unit(rows.values, capacity, std::move(origin)), rows);
}

struct FileSize {
  std::string path;
  std::uintmax_t bytes;
};

// Links are not followed, so no file is met by two ways and no walk goes in circles.
std::vector<FileSize> files_under(const std::string& folder) try {
  std::vector<FileSize> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    require_within_value_limit(folder, files.size() + 1);
    files.push_back({entry.path().string(), entry.file_size()});
  }
  std::ranges::sort(files, {}, &FileSize::path);
  return files;
} catch (const std::filesystem::filesystem_error& error) {
  refuse(folder, 0, fmt::format("not all of it can be read: {}", error.code().message()));
}

Source list_sizes(const std::string& folder, std::optional<double> capacity) {
  Source listing{.name = folder};
  for (const FileSize& file : files_under(folder)) {
    const std::string fault = capacity ? fault_of(file.bytes, *capacity) : "";
    if (!fault.empty()) refuse(file.path, 0, fault);
    listing.bytes += fmt::format("{}\n", file.bytes);
  }
  if (listing.bytes.empty()) refuse(folder, 0, "there are no files under it");
  return listing;
}

}  // namespace

ItemList read_items(const std::string& path, const ItemOptions& options) {
  const Source source = read_source(path);
  const bool is_text = source.bytes.find('\0') == std::string::npos;
  if (is_text && options.layout == ItemLayout::unstated && options.table.column.empty()) {
    if (auto instance = read_or_library(source, options)) return std::move(*instance);
  }
  const Rows rows = read_rows(source, options.table);
  if (!options.instance.empty()) {
    refuse(source.name, 0, "--instance is for OR-Library files; this one has no named instances");
  }
  return is_bpplib(rows, options) ? Bpplib{rows}.read(options)
                                  : read_plain(rows, options, 1, "the list");
}

ItemList read_word_lengths(const std::string& path, std::optional<double> capacity) {
  namespace utf = boost::locale::utf;
  constexpr std::u32string_view kGaps = U" \t\n\v\f\r\u00A0\u2028\u2029\u3000\uFEFF";
  const Source source = read_source(path);
  std::vector<Number> lengths;
  std::size_t line = 1;
  std::size_t length = 0;
  const auto end_word = [&] {
    if (length == 0) return;
    if (capacity && static_cast<double>(length) > *capacity) {
      refuse(source.name, line,
             fmt::format("a word of {} characters is above the capacity of {}", length, *capacity));
    }
    require_within_value_limit(source.name, lengths.size() + 1);
    lengths.push_back(std::exchange(length, 0));
  };
  for (auto at = source.bytes.begin(); at != source.bytes.end();) {
    const utf::code_point character = utf::utf_traits<char>::decode(at, source.bytes.end());
    if (character == 0 || character == utf::illegal || character == utf::incomplete) {
      refuse(source.name, line, "this is not UTF-8; save the words as UTF-8 text");
    }
    if (kGaps.find(character) == std::u32string_view::npos) {
      ++length;
    } else {
      end_word();
      line += character == '\n';
    }
  }
  end_word();
  if (lengths.empty()) refuse(source.name, 0, "no words");
  return in_common_unit(lengths, capacity ? *capacity : std::ranges::max(lengths),
                        "the word lengths");
}

ItemList read_file_sizes(const std::string& path, const ItemOptions& options) {
  // A folder is read as its listing, so that a resumed run notices a change as it would in a file.
  std::optional<LentSources> folder;
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    folder.emplace(std::vector{list_sizes(path, options.capacity)});
  }
  const Rows rows = read_rows(path, options.table);
  return read_plain(rows, options, std::max(std::ranges::max(rows.values), Number{1}),
                    "the file sizes");
}

}  // namespace foata
