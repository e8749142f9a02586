#include "host/models/tsp/tour_theory.hpp"

#include <cmath>
#include <numbers>

#include "host/reference/tsp/algorithms.hpp"

namespace foata::tsp {
namespace {

constexpr double kCell = 1.0 / kGrid;

// The mean of the least of k random weights, by Euler and Maclaurin's formula.
double least_of(double k) { return 1 / (k + 1) + kCell / 2 + (k > 1 ? k * kCell * kCell / 12 : 0); }

// Each step takes the least of fresh weights, and the last edge is one that the first step passed
// over. Ties disturb that by less than 1e-11.
double nearest_neighbour_mean(uint32_t n) {
  double mean = ((n - 1) * least_of(1) - least_of(n - 1)) / (n - 2);
  for (uint32_t left = n - 1; left > 0; --left) mean += least_of(left);
  return mean;
}

}  // namespace

std::optional<Moments> TourTheory::mean_edge() const {
  constexpr uint32_t kMostToSumQuickly = 10'000;
  const double pairs = 0.5 * setup_.n() * (setup_.n() - 1);
  if (setup_.has_random_weights()) return Moments{least_of(1), (1 - kCell * kCell) / 12 / pairs};
  // The grid and the rounding move it by less than 1e-9.
  if (!setup_.given) return Moments{(2 + std::numbers::sqrt2 + 5 * std::asinh(1.0)) / 15};
  if (setup_.n() > kMostToSumQuickly) return {};
  return Moments{
      static_cast<double>(reference::sum_of_edges(*setup_.given)) / (pairs * setup_.unit), 0};
}

std::optional<Moments> TourTheory::start_length() const {
  if (!setup_.is_random()) return {};
  if (setup_.search.start == Start::nearest_neighbour) {
    return setup_.has_random_weights() ? std::optional(Moments{nearest_neighbour_mean(setup_.n())})
                                       : std::nullopt;
  }
  const std::optional<Moments> edge = mean_edge();
  if (!edge) return {};
  Moments tour{setup_.n() * edge->mean};
  if (setup_.has_random_weights()) tour.variance = setup_.n() * (1 - kCell * kCell) / 12;
  return tour;
}

std::optional<Moments> TourTheory::moments(std::string_view statistic) const {
  const bool has_start = setup_.algorithm <= Algorithm::or_opt;
  if (statistic == "mean_edge") return mean_edge();
  if (statistic == "shortest_edges" && setup_.has_random_weights())
    return Moments{setup_.n() * least_of(setup_.n() - 1)};
  if (has_start &&
      (statistic == "start_length" || (statistic == "length" && setup_.search.most_moves == 0))) {
    return start_length();
  }
  return {};
}

}  // namespace foata::tsp
