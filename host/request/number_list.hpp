// Lists of numbers in one option, such as `--weights 1/2,1/2,2`.
#pragma once

#include <vector>

#include "host/request/numbers.hpp"

namespace foata {

// Commas or semicolons part the entries, or else spaces do, and brackets may enclose them all.
std::vector<std::string> list_entries(const std::string& text);

// Throws BadInput, as parse_real does, for an empty list too.
std::vector<double> parse_reals(std::string_view option, const std::string& text,
                                const RealRange& range, const Variables& variables = {});

}  // namespace foata
