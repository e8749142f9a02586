#include "host/request/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/request/formula.hpp"

namespace foata {
namespace {

template <class Number>
std::optional<Number> literal(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> whole_value(const std::string& text, const Variables& variables) {
  // A long double holds every 64-bit integer. A formula is worked out in doubles, which do not.
  std::optional<long double> value = literal<long double>(text);
  if (!value) {
    value = evaluate(text, variables);
    if (!value || *value >= 0x1p53L) return std::nullopt;
    // 0.07*30^2 misses 63 by a rounding error.
    const long double nearest = std::round(*value);
    if (std::abs(*value - nearest) <= std::min(nearest * 0x1p-50L, 0x1p-10L)) value = nearest;
  }
  if (!(*value >= 0 && *value < 0x1p64L) || *value != std::floor(*value)) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(*value);
}

}  // namespace

std::string variable_name(std::string parameter) {
  std::ranges::replace(parameter, '-', '_');
  return parameter;
}

std::optional<double> literal_number(const std::string& text) { return literal<double>(text); }

std::optional<double> evaluate(const std::string& text, const Variables& variables) {
  if (const auto value = literal<double>(text)) return value;
  try {
    const Formula formula(text, variables);
    return formula.unknowns().empty() ? std::optional(formula.value()) : std::nullopt;
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

std::uint64_t parse_count(std::string_view option, const std::string& text, std::uint64_t least,
                          std::uint64_t greatest, const Variables& variables) {
  const auto value = whole_value(text, variables);
  if (!value || *value < least || *value > greatest) {
    const double found = literal<double>(text) ? 0 : evaluate(text, variables).value_or(0);
    throw BadInput(fmt::format(
        "--{} must be a whole number from {} to {}, not '{}'{}", option, least, greatest, text,
        found > std::floor(found) ? fmt::format(", which is {}; floor() and ceil() round", found)
                                  : ""));
  }
  return *value;
}

std::string RealRange::describe() const {
  const std::string lower =
      fmt::format("a finite number {} {}", excludes_least ? ">" : ">=", least);
  return greatest ? fmt::format("{} and <= {}", lower, *greatest) : lower;
}

double parse_real(std::string_view option, const std::string& text, const RealRange& range,
                  const Variables& variables) {
  const auto value = evaluate(text, variables);
  if (value && std::isfinite(*value) && *value <= range.greatest.value_or(*value) &&
      (range.excludes_least ? *value > range.least : *value >= range.least)) {
    return *value + 0.0;  // -0 becomes 0
  }
  const bool is_formula = value && !literal<double>(text);
  throw BadInput(fmt::format("--{} must be {}, not '{}'{}", option, range.describe(), text,
                             is_formula ? fmt::format(", which is {}", *value) : ""));
}

}  // namespace foata
