#include "host/models/permutations/foata_map.hpp"

#include <algorithm>

#include "foata/core/error.hpp"

namespace foata {
namespace {

void require_permutation(std::span<const std::uint32_t> sigma) {
  std::vector<bool> seen(sigma.size());
  for (const std::uint32_t value : sigma) {
    if (value == 0 || value > sigma.size() || seen[value - 1])
      throw BadInput("Foata's map needs each of 1..n exactly once");
    seen[value - 1] = true;
  }
}

}  // namespace

std::vector<std::uint32_t> foata_map(std::span<const std::uint32_t> sigma) {
  require_permutation(sigma);
  std::vector<std::uint32_t> reversed;
  std::vector<bool> visited(sigma.size() + 1);
  for (auto maximum = static_cast<std::uint32_t>(sigma.size()); maximum > 0; --maximum) {
    const auto start = std::ssize(reversed);
    for (std::uint32_t element = maximum; !visited[element]; element = sigma[element - 1]) {
      visited[element] = true;
      reversed.push_back(element);
    }
    std::reverse(reversed.begin() + start, reversed.end());
  }
  return {reversed.rbegin(), reversed.rend()};
}

std::vector<std::uint32_t> inverse_foata_map(std::span<const std::uint32_t> sigma) {
  require_permutation(sigma);
  std::vector<std::uint32_t> image(sigma.size());
  std::uint32_t record = 0;
  for (std::size_t i = 0; i < sigma.size(); ++i) {
    record = std::max(record, sigma[i]);
    const bool closes_cycle = i + 1 == sigma.size() || sigma[i + 1] > record;
    image[sigma[i] - 1] = closes_cycle ? record : sigma[i + 1];
  }
  return image;
}

}  // namespace foata
