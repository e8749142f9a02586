#include "host/models/permutations/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "foata/models/permutations/code_grid.hpp"
#include "host/cpu/memory.hpp"
#include "host/reference/permutations/statistics.hpp"

namespace foata {
namespace {

GridMass grid_from_corners(std::span<const Uint128> corners, uint32_t size, uint64_t n,
                           uint64_t samples) {
  const auto corner = [&](uint32_t x, uint32_t y) -> Uint128 {
    const bool is_inner = x > 0 && y > 0 && x < size && y < size;
    return is_inner ? corners[(x - 1) * (size - 1) + y - 1] : Uint128{samples} * n * x * y;
  };
  GridMass grid{.size = size};
  const auto total = static_cast<long double>(corner(size, size));
  for (uint32_t x = 0; x < size; ++x) {
    for (uint32_t y = 0; y < size; ++y) {
      const Uint128 area =
          corner(x + 1, y + 1) + corner(x, y) - corner(x, y + 1) - corner(x + 1, y);
      grid.mass.push_back(static_cast<double>(static_cast<long double>(area) / total));
    }
  }
  return grid;
}

}  // namespace

std::vector<ParameterInfo> permutation_parameters(const std::vector<ParameterInfo>& own) {
  std::vector<ParameterInfo> parameters{
      {.name = "n",
       .help = "The length",
       .kind = ParameterInfo::Count{1, kMaxPermutationSize, 1'000'000'000'000'000'000},
       .required = true}};
  parameters.insert(parameters.end(), own.begin(), own.end());
  parameters.push_back({.name = "grid",
                        .help = "Also find the mean diagram on a grid with this many cells a side",
                        .kind = ParameterInfo::Count{1, kMaxGridSize},
                        .selects_output = true,
                        .explain_excess = [](double size) {
                          return fmt::format(
                              "such a grid takes {}; `foata sample` streams the points instead",
                              describe_bytes(8.0L * size * size));
                        }});
  return parameters;
}

std::vector<StatisticInfo> permutation_statistics() {
  return {{"records", "Entries larger than all before them", true},
          {"descents", "Entries smaller than the one before", true},
          {"inversions", "Pairs of entries in decreasing order", true},
          {"first", "The first value", true}};
}

PermutationExperiment::PermutationExperiment(const Parameters& parameters)
    : n_(parameters.count("n")) {
  if (parameters.has("grid")) grid_size_ = low(parameters.count("grid"));
}

ValueRange PermutationExperiment::range_of(std::string_view statistic) const {
  if (statistic == "descents") return {0, n_ - 1};
  if (statistic == "inversions") return {0, n_ * (n_ - 1) / 2};
  return {1, n_};
}

CountCells PermutationExperiment::count_cells() const {
  if (grid_size_ == 0) return {};
  return {widen(grid_size_ - 1) * (grid_size_ - 1), n_ * grid_size_ * grid_size_};
}

void PermutationExperiment::reference(uint64_t seed, uint64_t sample, const Demand& demand,
                                      const ReferenceOutput& output) const {
  const reference::Permutation sigma = build(seed, sample);
  for (std::size_t c = 0; c < demand.statistics.size(); ++c) {
    output.values[c] = reference::measure(demand.statistics[c], sigma);
  }
  if (demand.objects) std::ranges::copy(sigma, output.object.begin());
  if (grid_size_ > 0) reference::add_grid(sigma, grid_size_, output.counts);
}

void PermutationExperiment::complete(Result& result) const {
  if (grid_size_ > 0 && result.sampling && result.sampling->samples > 0) {
    result.grid = grid_from_corners(result.counts, grid_size_, n_, result.sampling->samples);
  }
}

}  // namespace foata
