#include "host/theory/permutations/mispredictions.hpp"

#include <algorithm>
#include <array>

namespace foata {
namespace {

// A counter forgets its state by a factor of 1/sqrt(2) a turn at the slowest, so only this many
// past turns matter. That makes the chance of a miss a smooth function of the turn.
constexpr Wide kRememberedTurns = 96;

// The law of a counter's state. One test's outcomes depend on disjoint entries of the code, so they
// are independent of it.
class CounterLaw {
 public:
  explicit CounterLaw(Predictor predictor) : top_(predictor == Predictor::kOneBit ? 1 : 3) {}

  void observe(Wide chance_of_true) {
    States next{};
    for (std::size_t state = 0; state <= top_; ++state) {
      next[std::min(state + 1, top_)] += states_[state] * chance_of_true;
      next[state == 0 ? 0 : state - 1] += states_[state] * (1 - chance_of_true);
    }
    states_ = next;
  }

  Wide chance_of_miss(Wide chance_of_true) const {
    Wide chance = 0;
    for (std::size_t state = 0; state <= top_; ++state) {
      chance += states_[state] * (2 * state > top_ ? 1 - chance_of_true : chance_of_true);
    }
    return chance;
  }

 private:
  using States = std::array<Wide, 4>;
  std::size_t top_;
  States states_{1};
};

// One test of a search: it is true at turn t = 1, 2, ... with probability chance_of_true(t).
struct Branch {
  Predictor predictor;
  WideFunction chance_of_true;

  CounterLaw counter_before(Wide turn) const {
    CounterLaw counter(predictor);
    for (int ago = static_cast<int>(std::min(turn - 1, kRememberedTurns)); ago > 0; --ago) {
      counter.observe(chance_of_true(turn - ago));
    }
    return counter;
  }

  Wide misses(std::uint64_t turns) const {
    return smooth_sum(turns, [this](Wide turn) {
      return counter_before(turn).chance_of_miss(chance_of_true(turn));
    });
  }
};

// `extreme` gives the chance that entry j is a new minimum, for MIN, or a new maximum, for MAX.
double extreme_misses(std::uint64_t n, const WideFunction& extreme, MinMaxSearch search,
                      Predictor predictor) {
  if (search == MinMaxSearch::kNaive) {
    const Branch branch{predictor, [&](Wide turn) { return extreme(turn + 1); }};
    return static_cast<double>(branch.misses(n - 1));
  }
  const auto either_is_extreme = [&](Wide turn) {
    const Wide left = extreme(2 * turn + 1);
    return left + (1 - left) * extreme(2 * turn + 2);
  };
  const Branch branch{predictor, either_is_extreme};
  const std::uint64_t turns = n / 2 - 1;
  Wide misses = branch.misses(turns);
  if (n % 2 == 1) {
    misses += branch.counter_before(static_cast<Wide>(turns + 1))
                  .chance_of_miss(extreme(static_cast<Wide>(n)));
  }
  return static_cast<double>(misses);
}

}  // namespace

Mispredictions mean_mispredictions(std::uint64_t n, const InsertionCode& code, MinMaxSearch search,
                                   Predictor predictor) {
  if (n == 1) return {};
  const Branch pair{predictor, [&](Wide turn) { return 1 - code.descent(2 * turn); }};
  return {.pair = search == MinMaxSearch::kPairs ? static_cast<double>(pair.misses(n / 2)) : 0,
          .min = extreme_misses(n, code.new_minimum, search, predictor),
          .max = extreme_misses(n, code.record, search, predictor)};
}

Wide steady_miss_rate(Wide outcome_variance, Predictor predictor) {
  return predictor == Predictor::kOneBit ? 2 * outcome_variance
                                         : outcome_variance / (1 - 2 * outcome_variance);
}

}  // namespace foata
