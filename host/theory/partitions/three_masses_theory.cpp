#include "host/theory/partitions/three_masses_theory.hpp"

#include <map>

#include "host/theory/discrete_law.hpp"
#include "host/theory/markov/elimination.hpp"
#include "host/theory/markov/transport.hpp"
#include "host/theory/size_limit.hpp"

namespace foata {
namespace {

using std::uint32_t;
using Masses = std::array<uint32_t, 3>;

constexpr uint32_t kLargestQuick = 128;
constexpr uint32_t kLargest = 400;
constexpr double kQuickTransitions = 3e8;  // in transitions times steps

// States 0 to 2 are the exits, by the block that emptied. Of the others the start is the first.
constexpr uint32_t kStart = 3;

Chain stopped_chain(const WeightedBlocks& start) {
  const double n = start.points();
  const double total = n * (n - 1 + start.total_weight());
  std::vector<Masses> states(kStart + 1, {start.sizes[0], start.sizes[1], start.sizes[2]});
  std::map<Masses, uint32_t> numbers{{states[kStart], kStart}};
  Chain chain{.row_starts = {0, 1, 2, 3}, .transitions = {{0, 1}, {1, 1}, {2, 1}}};
  for (std::size_t state = kStart; state < states.size(); ++state) {
    std::map<uint32_t, double> row;
    for (uint32_t loser = 0; loser < 3; ++loser) {
      Masses rest = states[state];
      const double size = rest[loser]--;
      if (size == 1 && start.weights[loser] < 0) {
        row[loser] = 1 / n;
        continue;
      }
      for (uint32_t gainer = 0; size > 0 && gainer < 3; ++gainer) {
        Masses next = rest;
        ++next[gainer];
        const auto [entry, is_new] = numbers.emplace(next, states.size());
        if (is_new) states.push_back(next);
        row[entry->second] += size * (rest[gainer] + start.weights[gainer]) / total;
      }
    }
    for (const auto& [to, probability] : row) chain.transitions.push_back({to, probability});
    chain.row_starts.push_back(chain.transitions.size());
  }
  chain.names.resize(states.size());
  return chain;
}

}  // namespace

const ThreeMassesTheory::Exit& ThreeMassesTheory::exit() const {
  if (exit_) return *exit_;
  using markov::Magnitude;
  const Chain chain = stopped_chain(start_);
  std::vector<bool> inside(chain.size(), true);
  std::fill_n(inside.begin(), kStart, false);
  const markov::Elimination elimination(chain, inside);
  std::vector<Magnitude> start(chain.size());
  start[kStart] = Magnitude(1);
  const std::vector<Magnitude> visits = elimination.visits(start);
  const std::vector<Magnitude> steps =
      elimination.total_reward(std::vector(chain.size(), Magnitude(1)));

  DiscreteLaw block{1, std::vector<double>(3)};
  double triangular = 0;  // the mean of T (T + 1) / 2
  for (uint32_t state = kStart; state < chain.size(); ++state) {
    triangular += (visits[state] * steps[state]).to_double();
    for (const auto& [to, probability] : chain.row(state)) {
      if (to < kStart) block.probabilities[to] += visits[state].to_double() * probability;
    }
  }
  const double mean = steps[kStart].to_double();
  return exit_.emplace(Exit{{mean, std::max(0.0, 2 * triangular - mean * (mean + 1))}, block});
}

std::optional<Moments> ThreeMassesTheory::moments(std::string_view statistic) const {
  if (!is_ample(steps_, start_.points()) || start_.points() > kLargestQuick) return {};
  if (statistic == "exit_time") return exit().steps;
  if (statistic == "exit_block") return moments_of(exit().block);
  return {};
}

Effort ThreeMassesTheory::law_effort(std::string_view statistic) const {
  if (statistic != "exit_block" || start_.points() <= kLargestQuick) return Effort::quick;
  return start_.points() <= kLargest ? Effort::slow : Effort::refused;
}

std::optional<DiscreteLaw> ThreeMassesTheory::law(std::string_view statistic) const {
  if (statistic != "exit_block" || !is_ample(steps_, start_.points())) return {};
  require_n_at_most(start_.points(), kLargest, "law of exit_block", "its limit");
  return exit().block;
}

std::vector<double> ThreeMassesTheory::course(std::string_view statistic,
                                              std::span<const double> times) const {
  const double n = start_.points();
  if (statistic != "exit_time" || 3.5 * n * n * (times.back() + 100) > kQuickTransitions) return {};
  const Chain chain = stopped_chain(start_);
  std::vector<double> law(chain.size());
  std::vector<double> next(chain.size());
  law[kStart] = 1;
  std::uint64_t step = 0;
  return at_each(times, [&](double time) {
    for (; static_cast<double>(step) < time; ++step) {
      markov::push_forward(chain, law, next);
      law.swap(next);
    }
    return law[0] + law[1] + law[2];
  });
}

}  // namespace foata
