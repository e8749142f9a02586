#include "host/models/permutations/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "foata/models/permutations/code_grid.hpp"
#include "foata/models/permutations/profiles.hpp"
#include "host/cpu/memory.hpp"
#include "host/models/permutations/foata_map.hpp"
#include "host/models/permutations/statistics.hpp"
#include "host/reference/permutations/counts.hpp"
#include "host/reference/permutations/samplers.hpp"
#include "host/reference/permutations/statistics.hpp"

namespace foata {
namespace {

reference::Permutation build(std::vector<uint32_t> code, Construction construction) {
  if (construction == Construction::decoding) return reference::decode(code);
  std::vector<uint32_t> choices = std::move(code);
  for (uint32_t i = 0; i < choices.size(); ++i) choices[i] = i - choices[i];
  if (construction == Construction::word) return reference::word(choices);
  if (construction == Construction::diagram) return reference::diagram(choices);
  const reference::Permutation seating = reference::restaurant(choices);
  return construction == Construction::restaurant ? seating : foata_map(seating);
}

GridMass read_grid(const PermutationSetup& setup, std::span<const Uint128> counts,
                   uint64_t samples) {
  const uint32_t size = setup.grid_size;
  const auto corner = [&](uint32_t x, uint32_t y) -> Uint128 {
    const bool is_inner = x > 0 && y > 0 && x < size && y < size;
    return is_inner ? counts[(x - 1) * (size - 1) + y - 1] : Uint128{samples} * setup.n * x * y;
  };
  GridMass grid{.size = size};
  const auto total = static_cast<long double>(corner(size, size));
  for (uint32_t x = 0; x < size; ++x) {
    for (uint32_t y = 0; y < size; ++y) {
      const Uint128 area = setup.has_grid_of_corners() ? corner(x + 1, y + 1) + corner(x, y) -
                                                             corner(x, y + 1) - corner(x + 1, y)
                                                       : counts[x * size + y];
      grid.mass.push_back(static_cast<double>(static_cast<long double>(area) / total));
    }
  }
  return grid;
}

// `counts` is null if there are no samples.
Series read_profile(const std::string& event, uint32_t n, const Uint128* counts, uint64_t samples,
                    const std::function<double(uint64_t)>& exact) {
  Series series{.name = event + "_at", .title = "probability of a " + event, .axis = "position"};
  for (uint32_t i = 0; i < n; ++i) {
    series.points.push_back(i + 1);
    if (exact) series.exact.push_back(exact(i + 1));
    if (counts == nullptr) continue;
    const double share = static_cast<double>(counts[i]) / static_cast<double>(samples);
    const double other_share =
        static_cast<double>(samples - counts[i]) / static_cast<double>(samples);
    series.mean.push_back(share);
    series.standard_error.push_back(
        std::sqrt(share * other_share / static_cast<double>(samples - 1)));
  }
  return series;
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
  parameters.push_back({.name = "profiles",
                        .help = "Also find how often each position holds a record, and a descent",
                        .kind = ParameterInfo::Flag{},
                        .selects_output = true});
  parameters.push_back(predictor_bits_parameter());
  return parameters;
}

PermutationExperiment::PermutationExperiment(const Parameters& parameters,
                                             Construction construction, PermutationTheory theory)
    : n_(parameters.count("n")),
      setup_{.n = low(min(n_, kMaxPermutationSize)),
             .construction = construction,
             .predictor_bits = predictor_bits_of(parameters),
             .grid_size = parameters.has("grid") ? low(parameters.count("grid")) : 0,
             .profiles = parameters.has("profiles")},
      theory_(std::move(theory)) {
  if (setup_.profiles && n_ > kMaxProfileSize) {
    throw BadInput(fmt::format("--profiles needs n from 1 to {}, not {}", kMaxProfileSize, n_));
  }
}

ValueRange PermutationExperiment::range_of(std::string_view statistic) const {
  return permutation_range(statistic, n_);
}

CountCells PermutationExperiment::count_cells() const {
  return {setup_.grid_cells() + (setup_.profiles ? 2 * n_ : 0),
          max(n_ * setup_.grid_size * setup_.grid_size, uint64_t{1})};
}

void PermutationExperiment::reference(const Stream<Solo>& stream, const Demand& demand,
                                      const ReferenceOutput& output) const {
  const reference::Permutation sigma = build(exact_code(stream), setup_.construction);
  for (std::size_t c = 0; c < demand.statistics.size(); ++c) {
    output.values[c] = reference::measure(demand.statistics[c], sigma, setup_.predictor_bits);
  }
  if (demand.objects) std::ranges::copy(sigma, output.object.begin());
  if (setup_.grid_size > 0) {
    (setup_.has_grid_of_corners() ? reference::add_grid_corners : reference::add_grid_cells)(
        sigma, setup_.grid_size, output.counts);
  }
  if (setup_.profiles) reference::add_profiles(sigma, output.counts + setup_.grid_cells());
}

void PermutationExperiment::complete(Result& result) const {
  const uint64_t samples = result.sampling ? result.sampling->samples : 0;
  if (setup_.grid_size > 0 && samples > 0) result.grid = read_grid(setup_, result.counts, samples);
  if (!setup_.profiles) return;
  const auto counts = [&](uint64_t offset) {
    return samples > 0 ? &result.counts[setup_.grid_cells() + offset] : nullptr;
  };
  for (Series& series :
       std::vector{read_profile("record", setup_.n, counts(0), samples, theory_.record_at),
                   read_profile("descent", setup_.n, counts(n_), samples, theory_.descent_at)}) {
    if (samples > 0 || !series.exact.empty()) result.series.push_back(std::move(series));
  }
}

}  // namespace foata
