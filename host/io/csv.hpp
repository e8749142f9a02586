// Text as a CSV field.
#pragma once

#include <string>
#include <string_view>

namespace foata {

// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);

}  // namespace foata
