#include "host/theory/markov/mixing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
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

// The costs of moving the laws from all starts forward.
struct AdvanceCosts {
  double stepping = 0;
  double squaring = 0;
};

AdvanceCosts advance_costs(const Chain& chain, std::uint64_t steps) {
  const int products = static_cast<int>(std::bit_width(steps / 2)) + std::popcount(steps);
  return {.stepping = kSparsePenalty * static_cast<double>(steps) * chain.size() * step_cost(chain),
          .squaring = products * product_cost(chain)};
}

void advance(const Chain& chain, std::uint64_t steps, Matrix& laws) {
  const AdvanceCosts costs = advance_costs(chain, steps);
  if (costs.stepping <= costs.squaring) {
    StateLaw next(chain.size());
    for (std::size_t start = 0; start < laws.rows(); ++start) {
      for (std::uint64_t step = 0; step < steps; ++step) {
        push_forward(chain, laws[start], next);
        normalise(next);
        std::ranges::copy(next, laws[start].begin());
      }
    }
    return;
  }
  for (Matrix power = dense_matrix(chain); steps != 0; steps /= 2) {
    if (steps % 2 == 1) laws = stochastic_product(laws, power);
    if (steps > 1) power = stochastic_product(power, power);
  }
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
  double work = 0;
  for (std::size_t k = 0; k < times.size(); ++k) {
    intervals[k] = times[k] - (k == 0 ? 0 : times[k - 1]);
    const AdvanceCosts costs = advance_costs(chain, intervals[k]);
    work += std::min(costs.stepping, costs.squaring);
  }
  require_little_work(work, kAnswer);

  Matrix laws = identity(chain.size());
  std::vector<double> distances;
  distances.reserve(times.size());
  for (const std::uint64_t steps : intervals) {
    advance(chain, steps, laws);
    distances.push_back(worst_distance(laws, stationary));
  }
  return distances;
}

std::optional<std::uint64_t> mixing_time(const Chain& chain, const Classes& classes,
                                         double epsilon) {
  constexpr std::string_view kAnswer = "mixing time";
  if (!(epsilon >= kLeastMixingDistance && epsilon < 1)) {
    throw BadInput("the distance for a mixing time must be at least 1e-12 and less than 1");
  }
  if (!classes.has_unique_limit()) return std::nullopt;
  require_few_states(chain, kAnswer);
  const StateLaw stationary = stationary_laws(chain, classes);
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
