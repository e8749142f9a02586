// Aligned columns and readable numbers, for the terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace foata {

class Table {
 public:
  // One letter a column: `<` aligns left and `>` right. The last letter serves any further columns.
  explicit Table(std::string alignment = "<>") : alignment_(std::move(alignment)) {}

  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  std::string text() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

// A dash stands for what is undefined or unknown.
std::string format_number(std::optional<double> value, int digits = 6);

// Enough significant digits to show `value` to the second digit of `error`.
int digits_for(double value, std::optional<double> error);

std::string format_count(std::uint64_t count);  // 1,000,000
std::string format_duration(double seconds);

}  // namespace foata
