#include "host/reference/permutations/statistics.hpp"

#include <algorithm>
#include <map>

#include "host/reference/interruption.hpp"

namespace foata::reference {
namespace {

using std::uint64_t;

uint64_t records(PermutationView sigma) {
  uint64_t count = 0;
  std::uint32_t largest = 0;
  for (const std::uint32_t value : sigma) {
    count += value > largest;
    largest = std::max(largest, value);
  }
  return count;
}

uint64_t descents(PermutationView sigma) {
  uint64_t count = 0;
  for (std::size_t i = 1; i < sigma.size(); ++i) count += sigma[i - 1] > sigma[i];
  return count;
}

uint64_t inversions(PermutationView sigma) {
  const auto smaller_before = encode(sigma);
  uint64_t count = 0;
  for (std::size_t i = 0; i < sigma.size(); ++i) count += i - smaller_before[i];
  return count;
}

uint64_t first(PermutationView sigma) { return sigma.front(); }

}  // namespace

uint64_t measure(std::string_view statistic, PermutationView sigma) {
  static const std::map<std::string_view, uint64_t (*)(PermutationView)> definitions{
      {"records", records}, {"descents", descents}, {"inversions", inversions}, {"first", first}};
  return definitions.at(statistic)(sigma);
}

void add_grid(PermutationView sigma, std::uint32_t size, uint64_t* corners) {
  // On a side of n * size units, an entry spans `size` and a cell n.
  const uint64_t n = sigma.size();
  const auto overlap = [&](uint64_t entry, uint64_t cell) {
    return std::min((entry + 1) * size, (cell + 1) * n) - std::max(entry * size, cell * n);
  };
  std::vector<uint64_t> area(uint64_t{size} * size);
  for (uint64_t i = 0; i < n; ++i) {
    interruption_point(i);
    const uint64_t j = sigma[i] - 1;
    for (uint64_t x = i * size / n; x * n < (i + 1) * size; ++x) {
      for (uint64_t y = j * size / n; y * n < (j + 1) * size; ++y) {
        area[x * size + y] += overlap(i, x) * overlap(j, y);
      }
    }
  }
  std::vector<uint64_t> to_the_left(size);
  for (uint64_t x = 0; x + 1 < size; ++x) {
    uint64_t below = 0;
    for (uint64_t y = 0; y + 1 < size; ++y) {
      to_the_left[y] += area[x * size + y];
      below += to_the_left[y];
      corners[x * (size - 1) + y] += below;
    }
  }
}

}  // namespace foata::reference
