// Text as a CSV field.
#pragma once

#include "host/request/parameters.hpp"

namespace foata {

// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);
// Empty unless the value is finite.
std::string csv_field(std::optional<double> value);

// The fields that start a row of a tidy table, and their names.
std::string csv_setting(std::string_view model, const Parameters& parameters);
std::string csv_setting_header(const Parameters& parameters);

}  // namespace foata
