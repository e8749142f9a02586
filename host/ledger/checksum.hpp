#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace foata {

// The CRC-64/XZ of the pieces laid end to end, as 16 hexadecimal digits.
std::string checksum_of(std::initializer_list<std::string_view> pieces);

}  // namespace foata
