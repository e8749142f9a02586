// A model's parameters: declared once, then checked and read by name.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "host/request/numbers.hpp"

namespace foata {

struct ParameterInfo {
  struct Count {
    std::uint64_t least = 0;
    std::uint64_t greatest = 0;
    std::uint64_t greatest_without_sampling = 0;  // where exact answers reach further
  };
  struct Choice {
    std::vector<std::string> names;
  };
  struct Text {
    std::string placeholder;  // such as FILE
  };
  struct Flag {};

  std::string name;
  std::string help;
  std::variant<Count, RealRange, Choice, Text, Flag> kind;
  bool required = false;
  bool required_for_sampling = false;
  std::optional<std::string> fallback;  // without one, a parameter that is left out has no value
  // It only asks for more output, and so changes the law of no sample.
  bool selects_output = false;
  // For a count that is refused as too large: why, and what to do instead.
  std::string (*explain_excess)(double) = nullptr;

  // The allowed values, in words.
  std::string describe_range() const;
  // The help, the allowed values and the default.
  std::string describe() const;
};

// By name, as typed. A flag is given by any text.
using ParameterTexts = std::map<std::string, std::string>;

enum class Use { sampling, exact };

class Parameters {
 public:
  using Value = std::variant<std::uint64_t, double, std::string, bool>;
  using Entry = std::pair<std::string, Value>;

  Parameters() = default;
  // A formula may name the numbers declared before it. Throws BadInput.
  Parameters(std::span<const ParameterInfo> declared, const ParameterTexts& given, Use use);

  bool has(std::string_view name) const;
  std::uint64_t count(std::string_view name) const { return std::get<std::uint64_t>(at(name)); }
  double real(std::string_view name) const { return std::get<double>(at(name)); }
  const std::string& text(std::string_view name) const { return std::get<std::string>(at(name)); }

  // In the order declared.
  const std::vector<Entry>& entries() const { return entries_; }
  Variables numbers() const;

 private:
  const Value& at(std::string_view name) const;

  std::vector<Entry> entries_;
};

// Text that reads back as the same value.
std::string to_text(const Parameters::Value& value);

}  // namespace foata
