// The published leading order of a mean as n grows, where the parameters follow a known regime.
#pragma once

#include <functional>

#include "host/request/parameters.hpp"

namespace foata {

struct Limit {
  std::string formula;  // for people to read
  std::function<double(const Parameters&)> value;
};

// The regime is read from the formulas as typed: `--theta 50` and `--theta n/2` differ in it even
// at n = 100.
std::optional<Limit> known_limit(std::string_view model, const ParameterTexts& texts,
                                 std::string_view statistic);

}  // namespace foata
