// Instances that the tests of tours share.
#pragma once

#include <fmt/format.h>

#include <string>

namespace foata::test {

// Cities on few points of a small grid, so that many distances and moves tie.
inline std::string crowded_cities(unsigned n, unsigned side, std::string_view type = "EUC_2D",
                                  double spacing = 1) {
  std::string text =
      fmt::format("DIMENSION: {}\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n", n, type);
  for (unsigned city = 1, state = n; city <= n; ++city) {
    state = state * 1664525 + 1013904223;
    text += fmt::format("{} {} {}\n", city, (state >> 8) % side * 1.1 * spacing - 3,
                        (state >> 20) % side * spacing);
  }
  return text;
}

// A square with a spur, whose shortest round trip is 4 + 2 * 2.5.
inline constexpr std::string_view kSpur = "from,to,distance\na,b,1\nb,c,1\nc,d,1\nd,a,1\nc,e,2.5\n";

}  // namespace foata::test
