// The program's own JSON files, read within bounds on their size and nesting.
#pragma once

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace foata {

// Throws BadInput unless the file holds one whole document of this program, of a sane size and a
// known version. If `members` are named, the others at the top level are checked but not kept.
nlohmann::ordered_json read_document(const std::string& path,
                                     std::initializer_list<std::string_view> members = {});

}  // namespace foata
