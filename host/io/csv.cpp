#include "host/io/csv.hpp"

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

}  // namespace foata
