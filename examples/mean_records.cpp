#include <foata/foata.hpp>
#include <iostream>

int main() {
  try {
    const foata::Result result = foata::run({.model = "record-biased",
                                             .parameters = {{"n", "100"}, {"theta", "50"}},
                                             .statistics = {"records"},
                                             .samples = 1'000'000,
                                             .seed = 1});
    std::cout << result.statistics.front().sampled.value().mean.value() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
