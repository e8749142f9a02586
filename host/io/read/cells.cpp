#include "host/io/read/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "host/io/read/source.hpp"

namespace foata {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

template <class T>
std::optional<T> parse_whole(std::string_view text) {
  T value{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last) return std::nullopt;
  return value;
}

std::optional<Number> to_magnitude(std::string_view text) {
  if (const auto integer = parse_whole<std::uint64_t>(text)) return static_cast<Number>(*integer);
  std::optional<double> real = parse_whole<double>(text);
  if (!real && text.find(',') != std::string_view::npos) {
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    real = parse_whole<double>(with_point);
  }
  if (!real || std::isnan(*real) || text.front() == '-') return std::nullopt;
  return *real;
}

std::optional<Number> to_decimal(std::string_view text) {
  for (const std::string_view minus : {"-", "\u2212"}) {
    if (!text.starts_with(minus)) continue;
    const auto magnitude = to_magnitude(text.substr(minus.size()));
    return magnitude ? std::optional(-*magnitude) : std::nullopt;
  }
  return to_magnitude(text.substr(text.starts_with('+') ? 1 : 0));
}

bool could_group_thousands(std::string_view cell, std::size_t comma) {
  const std::size_t first_digit = cell.find_first_of("0123456789");
  return first_digit < comma && cell[first_digit] != '0' && comma - first_digit <= 3 &&
         cell.size() - comma == 4 && is_digit(cell.back());
}

std::string why_not_a_number(std::string_view cell) {
  if (cell.empty()) return "the cell is empty; fill it in or remove it";
  if (is_missing(cell)) return excerpt(cell) + " is a missing value; fill it in or remove it";
  if (cell == "...") return "'...' stands for values that were not printed; save them all";
  if (cell.front() == '(' && cell.find_first_of(".-") == std::string_view::npos) {
    return excerpt(cell) + " is not a number; write a permutation in one-line form, not as cycles";
  }
  return excerpt(cell) + " is not a number; write it as 1234.5 or -1.2e3, within a double's range";
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return cell.size() == word.size() && std::ranges::equal(cell, word, {}, lower, lower);
  });
}

bool is_missing(std::string_view cell) {
  return is_one_of(cell, {"", "na", "n/a", "nan", "-nan", "<na>", "null", "none", "#n/a", "#div/0!",
                          "#value!", "#ref!", "#num!", "#name?"});
}

bool is_total(std::string_view cell) {
  return is_one_of(cell, {"total", "totals", "grand total", "sum", "all"});
}

std::optional<std::size_t> to_count(std::string_view cell) {
  return parse_whole<std::size_t>(cell);
}

std::optional<Number> to_number(std::string_view cell) {
  if (const auto decimal = to_decimal(cell)) return decimal;
  const bool is_percentage = cell.ends_with('%');
  const std::size_t bar = is_percentage ? cell.size() - 1 : cell.find('/');
  if (bar == std::string_view::npos) return std::nullopt;
  const auto above = to_decimal(trim_blanks(cell.substr(0, bar)));
  const auto below = is_percentage ? 100 : to_decimal(trim_blanks(cell.substr(bar + 1)));
  if (!above || !below || *below == 0 || std::isinf(*below)) return std::nullopt;
  // Rounded as a decimal is, so that 1/10 ties with 0.1.
  return static_cast<double>(*above / *below);
}

std::string to_name(std::string_view cell) {
  std::string name(cell);
  if (cell.find('"') != std::string_view::npos) boost::replace_all(name, "\"\"", "\"");
  return name;
}

Number NumberReader::read(std::string_view cell, std::size_t line, std::size_t column) {
  if (const auto count = to_count(cell)) return static_cast<Number>(*count);
  const auto number = to_number(cell);
  if (!number)
    refuse(file_, line, fmt::format("column {}: {}", column + 1, why_not_a_number(cell)));
  note_decimal_mark(cell, line);
  return *number;
}

void NumberReader::note_decimal_mark(std::string_view cell, std::size_t line) {
  const auto mark = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
  if (mark == cell.end()) return;
  if (*mark == '.') {
    point_ = {cell, line};
  } else {
    comma_ = {cell, line};
    const auto position = static_cast<std::size_t>(mark - cell.begin());
    comma_is_decimal_ |= separator_ == ';' || !could_group_thousands(cell, position);
  }
  if (point_.line != 0 && comma_.line != 0) {
    refuse(file_, line,
           fmt::format("{} (line {}) has a point but {} (line {}) has a comma; use one decimal "
                       "mark and no separator of thousands",
                       excerpt(point_.cell), point_.line, excerpt(comma_.cell), comma_.line));
  }
}

void NumberReader::finish() const {
  if (comma_.line == 0 || comma_is_decimal_) return;
  refuse(file_, comma_.line,
         fmt::format("the comma in {} could mark decimals or thousands; use a decimal point and "
                     "no separator of thousands",
                     excerpt(comma_.cell)));
}

}  // namespace foata
