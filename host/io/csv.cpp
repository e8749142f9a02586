#include "host/io/csv.hpp"

#include <fmt/format.h>

#include <cmath>

#include <charconv>
#include <iomanip>
#include <sstream>

namespace foata {

std::string csv_field(std::string_view text) {
  double number = 0;
  const bool is_number = std::from_chars(text.begin(), text.end(), number).ptr == text.end();
  const bool is_formula = !is_number && text.find_first_of("=+-@\t\r") == 0;
  std::string field = (is_formula ? "'" : "") + std::string(text);
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) return field;
  std::ostringstream quoted;
  quoted << std::quoted(field, '"', '"');
  return quoted.str();
}

std::string csv_field(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::to_string(*value) : "";
}

std::string csv_setting(std::string_view model, const Parameters& parameters) {
  std::string fields = csv_field(model);
  for (const auto& [name, value] : parameters.entries()) {
    fields += ',' + (std::holds_alternative<std::string>(value) ? csv_field(to_text(value))
                                                                : to_text(value));
  }
  return fields;
}

std::string csv_setting_header(const Parameters& parameters) {
  std::string names = "model";
  for (const auto& [name, value] : parameters.entries()) names += ',' + variable_name(name);
  return names;
}

}  // namespace foata
