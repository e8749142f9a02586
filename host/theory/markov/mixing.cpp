#include "host/theory/markov/mixing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/markov/stationary.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

constexpr double kTieTolerance = 1e-14;

// A distance this small is all rounding, and later ones can be no larger.
constexpr double kRoundingDistance = 1e-15;

// A multiply-add in a sparse step takes about as long as this many in a dense product.
constexpr double kSparsePenalty = 4;

void require_few_states(const Chain& chain, std::string_view answer) {
  if (chain.size() <= kMostStatesForPowers) return;
  throw BadInput("the " + std::string(answer) + " is found for at most " +
                 std::to_string(kMostStatesForPowers) + " states, not " +
                 std::to_string(chain.size()));
}

void require_little_work(double work, std::string_view answer) {
  if (work <= static_cast<double>(kMostWorkForPowers)) return;
  throw BadInput("the " + std::string(answer) + " passes the limit of " +
                 std::to_string(kMostWorkForPowers) +
                 " multiply-adds; follow the distance from one start instead");
}

// The least t >= 1 at which base^t has a property that all later powers share.
template <class Power, class Multiply, class Property>
std::uint64_t least_power(Power base, Multiply multiply, Property holds) {
  std::vector<Power> squares;
  squares.push_back(std::move(base));
  while (!holds(squares.back())) {
    if (squares.size() == 64) throw BadInput("the chain takes more than 2^63 steps to mix");
    squares.push_back(multiply(squares.back(), squares.back()));
  }
  if (squares.size() == 1) return 1;
  squares.pop_back();
  Power failing = std::move(squares.back());
  std::uint64_t exponent = std::uint64_t{1} << (squares.size() - 1);
  for (squares.pop_back(); !squares.empty(); squares.pop_back()) {
    Power longer = multiply(squares.back(), failing);
    if (holds(longer)) continue;
    failing = std::move(longer);
    exponent += std::uint64_t{1} << (squares.size() - 1);
  }
  return exponent + 1;
}

// Which entries are positive, 64 to a word. The spare bits of a row's last word are set.
using Pattern = BasicMatrix<std::uint64_t>;

Pattern empty_pattern(std::size_t size) {
  Pattern pattern(size, size / 64 + 1);
  for (std::size_t row = 0; row < size; ++row) pattern[row].back() = ~std::uint64_t{0} << size % 64;
  return pattern;
}

bool is_full(std::span<const std::uint64_t> words) {
  return std::ranges::all_of(words, [](std::uint64_t word) { return ~word == 0; });
}

Pattern pattern_product(const Pattern& left, const Pattern& right) {
  Pattern result = empty_pattern(left.rows());
  for (std::size_t from = 0; from < left.rows(); ++from) {
    const std::span<std::uint64_t> reached = result[from];
    for (std::size_t via = 0; via < left.rows(); ++via) {
      if ((left[from][via / 64] >> via % 64 & 1) == 0) continue;
      const std::span<const std::uint64_t> onward = right[via];
      for (std::size_t word = 0; word < reached.size(); ++word) reached[word] |= onward[word];
      if (is_full(reached)) break;
    }
  }
  return result;
}

Matrix identity(std::size_t size) {
  Matrix matrix(size, size);
  for (std::size_t state = 0; state < size; ++state) matrix[state][state] = 1;
  return matrix;
}

double worst_distance(const Matrix& laws, const StateLaw& stationary) {
  double worst = 0;
  for (std::size_t start = 0; start < laws.rows(); ++start) {
    worst = std::max(worst, total_variation(laws[start], stationary));
  }
  return worst;
}

// The costs of moving the laws from all starts forward by so many steps, so many times.
struct AdvanceCosts {
  double stepping = 0;
  double squaring = 0;
};

AdvanceCosts advance_costs(const Chain& chain, std::uint64_t steps, double times) {
  const int for_power = static_cast<int>(std::bit_width(steps / 2)) + std::popcount(steps) - 1;
  return {.stepping =
              kSparsePenalty * times * static_cast<double>(steps) * chain.size() * step_cost(chain),
          .squaring = (for_power + times) * product_cost(chain)};
}

void take_steps(const Chain& chain, std::uint64_t steps, Matrix& laws) {
  StateLaw next(chain.size());
  for (std::size_t start = 0; start < laws.rows(); ++start) {
    for (std::uint64_t step = 0; step < steps; ++step) {
      push_forward(chain, laws[start], next);
      normalise(next);
      std::ranges::copy(next, laws[start].begin());
    }
  }
}

Matrix power_of(const Chain& chain, std::uint64_t steps) {
  const Matrix base = dense_matrix(chain);
  Matrix power = base;
  for (std::uint64_t bit = std::bit_floor(steps) / 2; bit != 0; bit /= 2) {
    power = stochastic_product(power, power);
    if ((steps & bit) != 0) power = stochastic_product(power, base);
  }
  return power;
}

}  // namespace

std::optional<std::uint64_t> primitivity_exponent(const Chain& chain, const Classes& classes) {
  if (!classes.strongly_mixing()) return std::nullopt;
  require_few_states(chain, "primitivity exponent");
  Pattern edges = empty_pattern(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) {
      edges[state][step.to / 64] |= std::uint64_t{1} << step.to % 64;
    }
  }
  return least_power(std::move(edges), pattern_product, [](const Pattern& power) {
    return is_full({power.data(), power.rows() * power.columns()});
  });
}

double total_variation(std::span<const double> first, std::span<const double> second) {
  Wide sum = 0;
  for (std::size_t state = 0; state < first.size(); ++state) {
    sum += std::abs(first[state] - second[state]);
  }
  return static_cast<double>(sum / 2);
}

std::optional<std::vector<double>> distances_from(const Chain& chain, const StateLaw& start,
                                                  const StateLaw& stationary,
                                                  std::span<const std::uint64_t> times,
                                                  double budget) {
  const auto laws = laws_at(chain, start, times, budget);
  if (!laws) return std::nullopt;
  std::vector<double> distances;
  distances.reserve(times.size());
  for (const StateLaw& law : *laws) distances.push_back(total_variation(law, stationary));
  return distances;
}

std::vector<double> worst_distances(const Chain& chain, const StateLaw& stationary,
                                    std::span<const std::uint64_t> times) {
  constexpr std::string_view kAnswer = "distance from the worst start";
  require_few_states(chain, kAnswer);
  require_times_in_order(times);
  std::vector<std::uint64_t> intervals(times.size());
  std::adjacent_difference(times.begin(), times.end(), intervals.begin());
  // Evenly spread times have one or two lengths of interval, so each power serves many.
  std::map<std::uint64_t, double> uses;
  for (const std::uint64_t steps : intervals) ++uses[steps];
  std::map<std::uint64_t, std::optional<Matrix>> powers;
  double work = 0;
  for (const auto& [steps, count] : uses) {
    if (steps == 0) continue;
    const AdvanceCosts costs = advance_costs(chain, steps, count);
    work += std::min(costs.stepping, costs.squaring);
    if (costs.squaring < costs.stepping) powers[steps] = std::nullopt;
  }
  require_little_work(work, kAnswer);

  Matrix laws = identity(chain.size());
  std::vector<double> distances;
  distances.reserve(times.size());
  for (const std::uint64_t steps : intervals) {
    if (const auto found = powers.find(steps); found == powers.end()) {
      take_steps(chain, steps, laws);
    } else {
      std::optional<Matrix>& power = found->second;
      if (!power) power = power_of(chain, steps);
      laws = times[distances.size()] == steps ? *power : stochastic_product(laws, *power);
    }
    distances.push_back(worst_distance(laws, stationary));
    if (distances.back() < kRoundingDistance) distances.resize(times.size(), distances.back());
    if (distances.size() == times.size()) break;
  }
  return distances;
}

std::optional<std::uint64_t> mixing_time(const Chain& chain, const Classes& classes, double epsilon,
                                         std::span<const double> known_law) {
  constexpr std::string_view kAnswer = "mixing time";
  if (!(epsilon >= kLeastMixingDistance && epsilon < 1)) {
    throw BadInput("the distance for a mixing time must be at least 1e-12 and less than 1");
  }
  if (!classes.has_unique_limit()) return std::nullopt;
  require_few_states(chain, kAnswer);
  const StateLaw stationary = stationary_laws(chain, classes, known_law);
  const auto has_mixed = [&](const Matrix& laws) {
    return worst_distance(laws, stationary) <= epsilon + kTieTolerance;
  };
  if (has_mixed(identity(chain.size()))) return 0;
  double work = 0;
  const auto multiply = [&](const Matrix& left, const Matrix& right) {
    work += product_cost(chain);
    require_little_work(work, kAnswer);
    return stochastic_product(left, right);
  };
  return least_power(dense_matrix(chain), multiply, has_mixed);
}

}  // namespace foata::markov
