#include "host/reference/permutations/counts.hpp"

#include <algorithm>

#include "host/driver/interruption.hpp"

namespace foata::reference {

using std::uint64_t;

void add_grid_cells(PermutationView sigma, std::uint32_t size, uint64_t* cells) {
  // On a side of n * size units, an entry spans `size` and a cell n.
  const uint64_t n = sigma.size();
  const auto overlap = [&](uint64_t entry, uint64_t cell) {
    return std::min((entry + 1) * size, (cell + 1) * n) - std::max(entry * size, cell * n);
  };
  for (uint64_t i = 0; i < n; ++i) {
    interruption_point(i);
    const uint64_t j = sigma[i] - 1;
    for (uint64_t x = i * size / n; x * n < (i + 1) * size; ++x) {
      for (uint64_t y = j * size / n; y * n < (j + 1) * size; ++y)
        cells[x * size + y] += overlap(i, x) * overlap(j, y);
    }
  }
}

void add_grid_corners(PermutationView sigma, std::uint32_t size, uint64_t* corners) {
  std::vector<uint64_t> cells(uint64_t{size} * size);
  add_grid_cells(sigma, size, cells.data());
  std::vector<uint64_t> to_the_left(size);
  for (uint64_t x = 0; x + 1 < size; ++x) {
    uint64_t below = 0;
    for (uint64_t y = 0; y + 1 < size; ++y) {
      to_the_left[y] += cells[x * size + y];
      below += to_the_left[y];
      corners[x * (size - 1) + y] += below;
    }
  }
}

void add_profiles(PermutationView sigma, uint64_t* counts) {
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < sigma.size(); ++i) {
    largest = std::max(largest, sigma[i]);
    counts[i] += sigma[i] == largest;
    counts[sigma.size() + i] += i > 0 && sigma[i - 1] > sigma[i];
  }
}

}  // namespace foata::reference
