// What one cell of a table says: a number, a missing value or a name.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace foata {

// Holds every double and every 64-bit integer exactly, so that timestamps keep their order.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view trim_blanks(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

// Of the ASCII letters only.
std::string to_lower(std::string_view text);

// Whether the cell is one of the words, whatever its letter case.
bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words);

// Empty, NA, NaN, a spreadsheet's error and the like.
bool is_missing(std::string_view cell);

// What spreadsheets and pandas call a row of totals.
bool is_total(std::string_view cell);

// The value of a cell made of digits only.
std::optional<std::size_t> to_count(std::string_view cell);

// An integer, a decimal with a point or a comma, a fraction or a percentage; never NaN.
std::optional<Number> to_number(std::string_view cell);

// The cell as a name, with the doubled quotes of CSV made single.
std::string to_name(std::string_view cell);

// Reads the numbers of one file, whose decimal mark must be the same throughout.
class NumberReader {
 public:
  NumberReader(std::string_view file, char separator) : file_(file), separator_(separator) {}

  // Refuses a cell that is not a number. The column counts from 0.
  Number read(std::string_view cell, std::size_t line, std::size_t column);

  // Refuses a file whose commas could all be separators of thousands.
  void finish() const;

 private:
  struct Sighting {
    std::string_view cell;
    std::size_t line = 0;
  };

  void note_decimal_mark(std::string_view cell, std::size_t line);

  std::string_view file_;
  char separator_;
  Sighting point_;
  Sighting comma_;
  bool comma_is_decimal_ = false;
};

}  // namespace foata
