#include "host/theory/markov/finite_time.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

// Two laws are the same if each probability agrees to this share of itself.
constexpr double kRounding = 16 * std::numeric_limits<double>::epsilon();

// Squaring sees drifts too slow to show in one step, so it is preferred when this cheap.
constexpr double kTrivialWork = 1e8;

// Steps a law forward, watching for a cycle by Brent's method.
class Stepper {
 public:
  Stepper(const Chain& chain, const StateLaw& start, double most_steps)
      : chain_(chain), law_(start), next_(start), checkpoint_(start), steps_left_(most_steps) {}

  // Windows come in order of time. Empty once the steps allowed have run out.
  std::optional<StateLaw> mean_law(Window window) {
    if (!advance_to(window.first, {})) return std::nullopt;
    std::vector<Wide> sum(law_.begin(), law_.end());
    if (!advance_to(window.last(), sum)) return std::nullopt;
    StateLaw mean(sum.begin(), sum.end());
    normalise(mean);
    return mean;
  }

 private:
  // Adds each law on the way to `sum`, unless that is empty.
  bool advance_to(std::uint64_t time, std::span<Wide> sum) {
    while (time_ < time) {
      // One turn of a known cycle stands for all the whole turns that fit.
      const bool cycling = period_ != 0 && time - time_ >= period_;
      const std::uint64_t steps = cycling ? period_ : 1;
      const std::uint64_t turns = cycling ? (time - time_) / period_ : 1;
      steps_left_ -= static_cast<double>(steps);
      if (steps_left_ < 0) return false;
      for (std::uint64_t step = 0; step < steps; ++step) {
        push_forward(chain_, law_, next_);
        normalise(next_);
        std::swap(law_, next_);
        for (std::size_t state = 0; state < sum.size(); ++state) {
          sum[state] += static_cast<Wide>(turns) * law_[state];
        }
      }
      time_ += steps * turns;
      if (period_ == 0) watch_for_cycle();
    }
    return true;
  }

  void watch_for_cycle() {
    const auto same = [](double a, double b) { return std::abs(a - b) <= kRounding * a; };
    if (std::ranges::equal(law_, checkpoint_, same)) {
      period_ = time_ - checkpoint_time_;
    } else if (time_ - checkpoint_time_ > checkpoint_time_ / 4) {
      checkpoint_ = law_;
      checkpoint_time_ = time_;
    }
  }

  const Chain& chain_;
  StateLaw law_;
  StateLaw next_;
  StateLaw checkpoint_;
  double steps_left_;
  std::uint64_t time_ = 0;
  std::uint64_t checkpoint_time_ = 0;
  std::uint64_t period_ = 0;  // 0 until a cycle is seen
};

std::optional<std::vector<StateLaw>> by_stepping(const Chain& chain, const StateLaw& start,
                                                 std::span<const Window> windows,
                                                 double most_steps) {
  Stepper stepper(chain, start, most_steps);
  std::vector<StateLaw> laws;
  for (const Window window : windows) {
    std::optional<StateLaw> law = stepper.mean_law(window);
    if (!law) return std::nullopt;
    laws.push_back(std::move(*law));
  }
  return laws;
}

// addend + mass * power.
StateLaw multiply_add(const StateLaw& mass, const Matrix& power, StateLaw addend) {
  for (std::size_t from = 0; from < mass.size(); ++from) {
    if (mass[from] == 0) continue;
    const std::span<const double> row = power[from];
    for (std::size_t to = 0; to < row.size(); ++to) addend[to] += mass[from] * row[to];
  }
  return addend;
}

// No first time and no count is greater.
std::uint64_t longest_span(std::span<const Window> windows) {
  std::uint64_t longest = 0;
  for (const Window window : windows) longest = std::max({longest, window.first, window.count});
  return longest;
}

// Powers of P commute, so every window takes what it needs from P^(2^bit) in one pass over the
// bits. A block sums the laws at 2^bit successive times; a sum joins the blocks that make up count.
std::vector<StateLaw> by_squaring(const Chain& chain, const StateLaw& start,
                                  std::span<const Window> windows) {
  const StateLaw zero(start.size());
  std::vector<StateLaw> blocks(windows.size(), start);
  std::vector<StateLaw> sums(windows.size(), zero);
  Matrix power = dense_matrix(chain);
  for (std::uint64_t bit = 1; bit != 0 && bit <= longest_span(windows); bit *= 2) {
    if (bit > 1) power = stochastic_product(power, power);
    for (std::size_t k = 0; k < windows.size(); ++k) {
      if ((windows[k].count & bit) != 0) sums[k] = multiply_add(sums[k], power, blocks[k]);
      const bool needs_block = windows[k].count / 2 >= bit;
      if (needs_block) blocks[k] = multiply_add(blocks[k], power, blocks[k]);
      if ((windows[k].first & bit) == 0) continue;
      sums[k] = multiply_add(sums[k], power, zero);
      if (needs_block) blocks[k] = multiply_add(blocks[k], power, zero);
    }
  }
  for (StateLaw& sum : sums) normalise(sum);
  return sums;
}

double squaring_cost(const Chain& chain, std::span<const Window> windows) {
  if (chain.size() > kMostStatesToSquare) return HUGE_VAL;
  const auto vector_products = static_cast<double>(windows.size() + 3);
  return static_cast<double>(std::bit_width(longest_span(windows))) *
         (product_cost(chain) + vector_products * chain.size() * chain.size());
}

// The windows are in order of time, and each ends no later than the next begins.
std::optional<std::vector<StateLaw>> mean_laws(const Chain& chain, const StateLaw& start,
                                               std::span<const Window> windows, double budget) {
  if (windows.empty()) return std::vector<StateLaw>();
  if (static_cast<double>(windows.size()) * chain.size() >
      std::min(budget, kMostProbabilitiesHeld)) {
    return std::nullopt;
  }
  const double stepping = static_cast<double>(windows.back().last()) * step_cost(chain);
  const double squaring = squaring_cost(chain, windows);
  const double affordable = std::min(squaring, budget);
  if (stepping <= affordable) return by_stepping(chain, start, windows, HUGE_VAL);

  const bool can_square = std::isfinite(squaring) && squaring <= budget;
  if (!can_square || squaring > kTrivialWork) {
    auto settled = by_stepping(chain, start, windows, kTrialShare * affordable / step_cost(chain));
    if (settled || !can_square) return settled;
  }
  return by_squaring(chain, start, windows);
}

}  // namespace

std::optional<StateLaw> mean_law(const Chain& chain, const StateLaw& start, Window window,
                                 double budget) {
  auto laws = mean_laws(chain, start, {&window, 1}, budget);
  if (!laws) return std::nullopt;
  return std::move(laws->front());
}

std::optional<StateLaw> law_at(const Chain& chain, const StateLaw& start, std::uint64_t time,
                               double budget) {
  return mean_law(chain, start, {time, 1}, budget);
}

std::optional<std::vector<StateLaw>> laws_at(const Chain& chain, const StateLaw& start,
                                             std::span<const std::uint64_t> times, double budget) {
  require_times_in_order(times);
  std::vector<Window> windows;
  windows.reserve(times.size());
  for (const std::uint64_t time : times) windows.push_back({time, 1});
  return mean_laws(chain, start, windows, budget);
}

void require_times_in_order(std::span<const std::uint64_t> times) {
  if (!std::ranges::is_sorted(times)) throw BadInput("the times must be in increasing order");
}

void require_steps_after_burn_in(std::uint64_t burn_in, std::uint64_t steps) {
  if (burn_in < steps) return;
  throw BadInput("the burn-in must be less than the " + std::to_string(steps) + " steps, not " +
                 std::to_string(burn_in));
}

std::optional<StateLaw> mean_occupancy(const Chain& chain, const StateLaw& start,
                                       std::uint64_t burn_in, std::uint64_t steps, double budget) {
  require_steps_after_burn_in(burn_in, steps);
  return mean_law(chain, start, {burn_in + 1, steps - burn_in}, budget);
}

}  // namespace foata::markov
