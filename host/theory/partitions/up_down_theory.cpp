#include "host/theory/partitions/up_down_theory.hpp"

#include <cmath>
#include <map>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/law_building.hpp"

namespace foata {
namespace {

// In sizes times steps.
constexpr double kQuickWork = 1e8;
constexpr double kMostWork = 1e10;

Wide power_of_one_minus(Wide rate, double steps) {
  return rate >= 1 ? steps == 0 : std::exp(steps * std::log1p(-rate));
}

}  // namespace

UpDownTheory::UpDownTheory(WeightedBlocks start, bool is_up_first, std::uint64_t steps)
    : start_(std::move(start)),
      is_up_first_(is_up_first),
      steps_(steps),
      n_(start_.points()),
      total_weight_(start_.total_weight()),
      rate_(1 / ((n_ + is_up_first) * (n_ + is_up_first - 1 + total_weight_))) {}

UpDownTheory::SizeMoments UpDownTheory::size_moments(std::uint32_t block, double steps) const {
  const Wide n = n_;
  const Wide all = total_weight_;
  const Wide own = start_.weights[block];
  const Wide size = start_.sizes[block];
  const Wide late_size = all > 0 ? n * own / all : size;
  const Wide late_pairs = (n - 1) * late_size * (all - own) / (1 + all);
  const Wide slow_pairs = (n - 1) * (size - late_size) * (all - 2 * own) / (2 + all);
  const Wide slow = power_of_one_minus(rate_ * all, steps);
  const Wide fast = power_of_one_minus(2 * rate_ * (1 + all), steps);
  return {late_size + (size - late_size) * slow,
          late_pairs + slow_pairs * slow + (size * (n - size) - late_pairs - slow_pairs) * fast};
}

double UpDownTheory::heterozygosity(double steps) const {
  Wide pairs = 0;
  for (std::uint32_t block = 0; block < start_.count(); ++block) {
    pairs += size_moments(block, steps).pairs;
  }
  return static_cast<double>(pairs / square(n_));
}

Wide UpDownTheory::steps_to_win(std::uint32_t size) const {
  if (size == 0 || size == n_) return 0;
  const Wide others = n_ - size;
  return others * smooth_sum(size, [&](Wide j) { return 1 / (others + j); }) / (rate_ * n_);
}

double UpDownTheory::mean_fixation() const {
  std::map<std::uint32_t, Wide> by_size;
  for (const std::uint32_t size : start_.sizes) ++by_size[size];
  Wide steps = 0;
  for (const auto& [size, blocks] : by_size) steps += blocks * steps_to_win(size);
  return static_cast<double>(steps);
}

// Three blocks, each against the rest, are undecided 3 times over until the first loss and twice
// from there to fixation.
std::optional<double> UpDownTheory::mean_first_loss() const {
  if (std::ranges::min(start_.sizes) == 0) return 0;
  if (start_.count() == 2) return mean_fixation();
  if (start_.count() > 3) return {};
  Wide steps = 0;
  for (const std::uint32_t size : start_.sizes)
    steps += steps_to_win(n_ - size) - steps_to_win(size);
  return static_cast<double>(steps);
}

std::optional<Moments> UpDownTheory::moments(std::string_view statistic) const {
  const auto steps = static_cast<double>(steps_);
  if (statistic == "heterozygosity") return Moments{heterozygosity(steps)};
  if (statistic == "first_share") {
    const auto [size, pairs] = size_moments(0, steps);
    return Moments{static_cast<double>(size / n_),
                   std::max(0.0, static_cast<double>((size * (n_ - size) - pairs) / square(n_)))};
  }
  if (statistic == "blocks") {
    const std::vector<double> blocks = course(statistic, std::array{steps});
    if (!blocks.empty()) return Moments{blocks[0]};
  }
  if (!start_.is_neutral() || !is_ample(steps_, n_)) return {};
  if (statistic == "survivor") return moments_of(survivor_law(start_));
  if (statistic == "fixation_time") return Moments{mean_fixation()};
  if (statistic != "first_loss_time") return {};
  const std::optional<double> mean = mean_first_loss();
  return mean ? std::optional(Moments{*mean}) : std::nullopt;
}

// Either order changes the size s by one with probabilities c (n - s) (s + a) and
// c s (n - s + A - a).
void UpDownTheory::advance(std::vector<double>& law, double weight, std::uint64_t steps) const {
  std::vector<double> up(n_ + 1);
  std::vector<double> down(n_ + 1);
  std::vector<double> stay(n_ + 1);
  for (std::uint32_t size = 0; size <= n_; ++size) {
    up[size] = static_cast<double>(rate_ * (n_ - size) * (size + weight));
    down[size] = static_cast<double>(rate_ * size * (n_ - size + (total_weight_ - weight)));
    stay[size] = std::max(0.0, 1 - up[size] - down[size]);
  }
  std::vector<double> next(n_ + 1);
  for (std::uint64_t step = 0; step < steps; ++step) {
    next[0] = law[0] * stay[0] + law[1] * down[1];
    next[n_] = law[n_] * stay[n_] + law[n_ - 1] * up[n_ - 1];
    for (std::size_t s = 1; s < n_; ++s) {
      const double mass = law[s - 1] * up[s - 1] + law[s] * stay[s] + law[s + 1] * down[s + 1];
      next[s] = mass < 1e-250 ? 0 : mass;  // subnormal numbers are slow
    }
    law.swap(next);
  }
}

Effort UpDownTheory::law_effort(std::string_view statistic) const {
  if (statistic != "first_share") return Effort::quick;
  const double work = (n_ + 1.0) * (static_cast<double>(steps_) + 100);
  return work <= kQuickWork ? Effort::quick : work <= kMostWork ? Effort::slow : Effort::refused;
}

std::optional<DiscreteLaw> UpDownTheory::law(std::string_view statistic) const {
  if (statistic == "survivor" && moments(statistic)) return survivor_law(start_);
  if (statistic != "first_share") return {};
  if (law_effort(statistic) == Effort::refused) {
    throw BadInput(
        "the points times the steps must be at most 1e10 for the exact law of first_share; beyond "
        "that, use its mean and variance, or wright-fisher");
  }
  DiscreteLaw law{0, std::vector<double>(n_ + 1)};
  law.probabilities[start_.sizes[0]] = 1;
  advance(law.probabilities, start_.weights[0], steps_);
  drop_negligible_tails(law);
  return law;
}

std::vector<double> UpDownTheory::blocks_of_size(std::uint32_t size,
                                                 std::span<const double> times) const {
  std::map<std::pair<std::uint32_t, double>, double> alike;
  for (std::uint32_t block = 0; block < start_.count(); ++block) {
    ++alike[{start_.sizes[block], start_.weights[block]}];
  }
  const double steps = times.back() + 20 * static_cast<double>(times.size());
  if (static_cast<double>(alike.size()) * n_ * steps > kQuickWork) return {};
  std::vector<double> sums(times.size());
  for (const auto& [block, count] : alike) {
    std::vector<double> law(n_ + 1);
    law[block.first] = 1;
    for (std::size_t k = 0; k < times.size(); ++k) {
      advance(law, block.second, static_cast<std::uint64_t>(times[k] - (k > 0 ? times[k - 1] : 0)));
      sums[k] += count * law[size];
    }
  }
  return sums;
}

std::vector<double> UpDownTheory::course(std::string_view statistic,
                                         std::span<const double> times) const {
  if (statistic == "heterozygosity") {
    return at_each(times, [this](double steps) { return heterozygosity(steps); });
  }
  if (statistic == "first_share") {
    return at_each(times, [this](double steps) {
      return static_cast<double>(size_moments(0, steps).size / n_);
    });
  }
  if (statistic == "fixation_time") return blocks_of_size(n_, times);
  if (statistic != "blocks") return {};
  return at_each(blocks_of_size(0, times), [this](double empty) { return start_.count() - empty; });
}

}  // namespace foata
