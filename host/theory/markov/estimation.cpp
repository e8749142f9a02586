#include "host/theory/markov/estimation.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <map>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

// Counts by row and column; only those above 0 are held.
using Table = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint64_t>;

// Tests whether row and column are independent within each of the tables.
LikelihoodRatioTest independence_test(std::span<const Table> tables) {
  LikelihoodRatioTest test;
  Wide log_ratio = 0;
  for (const Table& table : tables) {
    if (table.empty()) continue;
    std::map<std::uint32_t, Wide> rows;
    std::map<std::uint32_t, Wide> columns;
    Wide total = 0;
    for (const auto& [cell, count] : table) {
      rows[cell.first] += count;
      columns[cell.second] += count;
      total += count;
    }
    for (const auto& [cell, count] : table) {
      log_ratio += count * std::log(count * total / (rows[cell.first] * columns[cell.second]));
    }
    test.degrees_of_freedom += (rows.size() - 1) * (columns.size() - 1);
  }
  test.statistic = std::max(0.0, static_cast<double>(2 * log_ratio));
  if (test.degrees_of_freedom > 0 && test.statistic > 0) {
    // Far below the mean of a law with many degrees of freedom, an overflow on the way is harmless.
    namespace policies = boost::math::policies;
    test.p_value = boost::math::gamma_q(
        static_cast<double>(test.degrees_of_freedom) / 2, test.statistic / 2,
        policies::make_policy(policies::overflow_error<policies::ignore_error>()));
  }
  return test;
}

void fill_rows(const Table& steps, ChainEstimate& estimate) {
  Chain& chain = estimate.chain;
  estimate.departures.resize(chain.size());
  for (const auto& [cell, count] : steps) estimate.departures[cell.first] += count;
  Wide log_likelihood = 0;
  chain.row_starts = {0};
  auto step = steps.begin();
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    const std::uint64_t departures = estimate.departures[state];
    const auto append = [&](Transition transition, std::uint64_t count) {
      chain.transitions.push_back(transition);
      estimate.counts.push_back(count);
      estimate.intervals.push_back(wilson_interval(count, departures));
    };
    if (departures == 0) {
      estimate.never_left.push_back(state);
      append({state, 1}, 0);
    }
    for (; step != steps.end() && step->first.first == state; ++step) {
      const auto& [cell, count] = *step;
      const Wide share = static_cast<Wide>(count) / departures;
      append({cell.second, static_cast<double>(share)}, count);
      log_likelihood += count * std::log(share);
    }
    chain.row_starts.push_back(chain.transitions.size());
  }
  estimate.log_likelihood = static_cast<double>(log_likelihood);
}

}  // namespace

ProbabilityInterval wilson_interval(std::uint64_t successes, std::uint64_t trials) {
  if (trials == 0) return {};
  constexpr Wide kZ = 1.959963984540054L;
  const Wide k = successes;
  const Wide n = trials;
  // The ends are the roots of a quadratic; the lower comes from their product, which cannot cancel.
  const Wide far = k + square(kZ) / 2 + kZ * std::sqrt(k * (n - k) / n + square(kZ) / 4);
  return {static_cast<double>(square(k) / (n * far)), static_cast<double>(far / (n + square(kZ)))};
}

ChainEstimate estimate_chain(std::vector<std::string> names,
                             std::span<const std::vector<std::uint32_t>> paths) {
  Table steps;
  std::vector<Table> neighbours_of(names.size());  // the states before and after each visit
  for (const std::vector<std::uint32_t>& path : paths) {
    for (std::size_t time = 0; time < path.size(); ++time) {
      if (path[time] >= names.size()) {
        throw BadInput("a path leaves the " + std::to_string(names.size()) + " states named");
      }
      if (time >= 1) ++steps[{path[time - 1], path[time]}];
      if (time >= 2) ++neighbours_of[path[time - 1]][{path[time - 2], path[time]}];
    }
  }
  if (steps.empty()) throw BadInput("estimating a chain needs a path of at least two states");

  ChainEstimate estimate;
  estimate.chain.names = std::move(names);
  fill_rows(steps, estimate);
  estimate.against_independence = independence_test({&steps, 1});
  if (!std::ranges::all_of(neighbours_of, [](const Table& table) { return table.empty(); })) {
    estimate.against_second_order = independence_test(neighbours_of);
  }
  return estimate;
}

}  // namespace foata::markov
