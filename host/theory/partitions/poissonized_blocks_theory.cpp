#include "host/theory/partitions/poissonized_blocks_theory.hpp"

#include <cmath>
#include <map>

#include "host/theory/discrete_law.hpp"

namespace foata {
namespace {

constexpr std::size_t kMostInversions = 2000;
constexpr std::size_t kUsesOfCdf = 400;

}  // namespace

PoissonizedBlocksTheory::PoissonizedBlocksTheory(WeightedBlocks start, double horizon,
                                                 bool is_depoissonized)
    : start_(std::move(start)), horizon_(horizon), is_depoissonized_(is_depoissonized) {
  std::map<std::pair<double, double>, double> counts;
  for (std::uint32_t block = 0; block < start_.count(); ++block) {
    ++counts[{start_.sizes[block], start_.weights[block]}];
  }
  for (const auto& [block, count] : counts) {
    alike_.emplace_back(BirthDeathLaw{block.first, block.second}, count);
  }
}

bool PoissonizedBlocksTheory::is_known_at(std::size_t times) const {
  const auto inverted =
      std::ranges::count_if(alike_, [](const auto& kind) { return kind.first.weight < 0; });
  return !is_depoissonized_ && static_cast<std::size_t>(inverted) * times <= kMostInversions;
}

std::array<double, 2> PoissonizedBlocksTheory::few_alive(double u) const {
  double none = 1;
  double one = 0;
  for (const auto& [block, count] : alike_) {
    const double dead = block.lifetime_cdf(u);
    const double others_dead = std::pow(dead, count - 1);
    one = (one * dead + none * count * (1 - dead)) * others_dead;
    none *= dead * others_dead;
  }
  return {none, none + one};
}

std::optional<Moments> PoissonizedBlocksTheory::moments_at(std::string_view statistic,
                                                           double u) const {
  if (statistic == "first_share" && start_.is_neutral()) {
    return Moments{start_.shares()[0]};
  }
  if (!is_known_at(1)) return {};
  double mean = 0;
  double variance = 0;
  for (const auto& [block, count] : alike_) {
    Moments own;
    if (statistic == "size") {
      own = block.size(u);
    } else if (statistic == "blocks") {
      const double empty = block.empty(u);
      own = {1 - empty, empty * (1 - empty)};
    } else if (statistic == "events") {
      own = {block.mean_events(u)};
    } else {
      return {};
    }
    mean += count * own.mean;
    variance += count * own.variance.value_or(0);
  }
  return statistic == "events" ? Moments{mean} : Moments{mean, variance};
}

std::optional<Moments> PoissonizedBlocksTheory::moments(std::string_view statistic) const {
  if (const std::optional<DiscreteLaw> survivor = law(statistic)) return moments_of(*survivor);
  return moments_at(statistic, horizon_);
}

// The samples without a survivor yet must be too few to matter.
std::optional<DiscreteLaw> PoissonizedBlocksTheory::law(std::string_view statistic) const {
  if (statistic != "survivor" || !start_.is_neutral()) return {};
  const bool is_decided =
      is_depoissonized_ ? horizon_ >= kAmpleChainTime : few_alive(horizon_)[1] > 1 - 1e-9;
  return is_decided ? std::optional(survivor_law(start_)) : std::nullopt;
}

Cdf PoissonizedBlocksTheory::passage_cdf(std::string_view statistic) const {
  const bool is_fixation = statistic == "fixation_time";
  if (!start_.can_fix() || (!is_fixation && statistic != "lifetime")) return {};
  return [this, is_fixation](double u) { return few_alive(u).at(is_fixation); };
}

Cdf PoissonizedBlocksTheory::cdf(std::string_view statistic) const {
  return is_known_at(kUsesOfCdf) ? passage_cdf(statistic) : Cdf{};
}

std::vector<double> PoissonizedBlocksTheory::course(std::string_view statistic,
                                                    std::span<const double> times) const {
  if (statistic != "first_share" && !is_known_at(times.size())) return {};
  if (const Cdf passed = passage_cdf(statistic)) return at_each(times, passed);
  if (!moments_at(statistic, horizon_)) return {};
  return at_each(times, [&](double u) { return moments_at(statistic, u).value().mean; });
}

}  // namespace foata
