// Numbers as users type them: `1e6`, `2^32+10`, `0.5*n`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace foata {

using Variables = std::map<std::string, double>;

// A parameter's name as formulas spell it: burn_in for burn-in.
std::string variable_name(std::string parameter);

// Empty unless `text` is a plain number.
std::optional<double> literal_number(const std::string& text);

// Empty unless `text` is a single number or formula. The value may be infinite or NaN.
std::optional<double> evaluate(const std::string& text, const Variables& variables = {});

// These throw BadInput with a line that names the option, its range and the text.

std::uint64_t parse_count(std::string_view option, const std::string& text, std::uint64_t least,
                          std::uint64_t greatest, const Variables& variables = {});

struct RealRange {
  double least = 0;
  bool excludes_least = false;
  std::optional<double> greatest;

  std::string describe() const;
};

double parse_real(std::string_view option, const std::string& text, const RealRange& range,
                  const Variables& variables = {});

}  // namespace foata
