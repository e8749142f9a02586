#include "host/io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace foata {

std::string Table::text() const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t k = 0; k < row.size(); ++k) {
      const auto characters =
          std::ranges::count_if(row[k], [](char byte) { return (byte & 0xC0) != 0x80; });
      widths[k] = std::max(widths[k], static_cast<std::size_t>(characters));
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t k = 0; k < row.size(); ++k) {
      const bool is_left = alignment_[std::min(k, alignment_.size() - 1)] == '<';
      line += is_left ? fmt::format("{:<{}}  ", row[k], widths[k])
                      : fmt::format("{:>{}}  ", row[k], widths[k]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string format_number(std::optional<double> value, int digits) {
  return value && !std::isnan(*value) ? fmt::format("{:.{}g}", *value, digits) : "-";
}

int digits_for(double value, std::optional<double> error) {
  constexpr double kFewest = 6;
  constexpr double kMost = 16;
  constexpr int kExactDigits = 13;  // what exact values can be trusted to
  if (!error || !(*error > 0) || value == 0)
    return value == std::floor(value) ? static_cast<int>(kMost) : kExactDigits;
  const double digits =
      std::floor(std::log10(std::abs(value))) - std::floor(std::log10(*error)) + 2;
  return static_cast<int>(std::clamp(digits, kFewest, kMost));
}

std::string format_count(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string format_duration(double seconds) {
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1000);
  if (seconds < 120) return fmt::format("{:.3g} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 172800) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.0f} days", seconds / 86400);
}

}  // namespace foata
