#include "host/theory/partitions/wright_fisher.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/theory/discrete_law.hpp"
#include "host/theory/partitions/exit_limits.hpp"
#include "host/theory/partitions/lineages.hpp"
#include "host/theory/special_functions.hpp"

namespace foata {
namespace {

// exp(-this) is below the rounding of a probability.
constexpr double kFarExponent = 42;

struct ShareMoments {
  Wide mean;
  Wide spread;  // the mean of x (1 - x)
};

// The two solve a triangular pair of linear equations.
ShareMoments share_moments(Wide share, Wide weight, Wide total, Wide tau) {
  const Wide limit = total == 0 ? share : weight / total;
  const Wide rate = 2 * (1 + total);
  const Wide slope = total - 2 * weight;
  const Wide fading = (share - limit) * std::exp(-total * tau);
  return {.mean = limit + fading,
          .spread = share * (1 - share) * std::exp(-rate * tau) -
                    (weight + slope * limit) * std::expm1(-rate * tau) / rate -
                    slope * fading * std::expm1(-(2 + total) * tau) / (2 + total)};
}

// P(Beta(a + l, b + lines - l) <= x) for l of the binomial law, with 0 < share < 1.
Wide mixed_beta_cdf(Wide a, Wide b, std::uint64_t lines, Wide share, Wide x) {
  Wide rest = b + lines;
  if (rest == 0) return 0;
  Wide below = a == 0 ? 1 : beta_cdf(a, rest, x);
  // What moving one line from the second parameter to the first takes off.
  Wide drop = std::exp((a == 0 ? 0 : a * std::log(x)) + (rest - 1) * std::log1p(-x) +
                       std::lgamma(a + rest) - std::lgamma(a + 1) - std::lgamma(rest));
  Wide mass = std::pow(1 - share, lines);
  Wide sum = 0;
  for (std::uint64_t own = 0; own <= lines; ++own) {
    sum += mass * below;
    below -= drop;
    drop *= x * --rest / ((1 - x) * (a + own + 1));
    mass *= share * (lines - own) / ((1 - share) * (own + 1));
  }
  return sum;
}

// Over the samples that finish, in units of `unit`.
std::optional<Moments> finished_moments(std::optional<DiscreteLaw> law, double unit) {
  if (!law) return {};
  const double total = std::reduce(law->probabilities.begin(), law->probabilities.end());
  // The series behind the probabilities are right to about 1e-18 only.
  if (total < 1e-10) return {};
  for (double& probability : law->probabilities) probability /= total;
  const Moments moments = moments_of(*law);
  return Moments{moments.mean * unit, moments.variance.value_or(0) * unit * unit};
}

}  // namespace

double WrightFisherLaw::total_weight() const { return std::reduce(weights.begin(), weights.end()); }

bool WrightFisherLaw::is_neutral() const { return !can_exit() && total_weight() == 0; }

bool WrightFisherLaw::can_exit() const { return std::ranges::min(weights) < 0; }

double WrightFisherLaw::mean_heterozygosity(double tau) const {
  const double total = total_weight();
  Wide sum = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    sum += share_moments(shares[i], weights[i], total, tau).spread;
  }
  return static_cast<double>(sum);
}

Moments WrightFisherLaw::first_share(double tau) const {
  const auto [mean, spread] = share_moments(shares[0], weights[0], total_weight(), tau);
  return {static_cast<double>(mean),
          std::max(0.0, static_cast<double>(mean * (1 - mean) - spread))};
}

Cdf WrightFisherLaw::first_share_cdf(double tau) const {
  constexpr double kShortest = 0.005;
  if (tau < kShortest) return {};
  const Wide others = std::reduce(weights.begin() + 1, weights.end(), Wide{0});
  // A share of 0 or 1 is moved by less than rounding, which spares the binomial law a case.
  const Wide share = std::clamp(Wide{shares[0]}, 1e-30L, 1 - 0x1p-64L);
  return [own = weights[0], others, share, tau, lines = DiscreteLaw()](double x) mutable {
    if (x < 0 || x >= 1) return x < 0 ? 0 : 1.0;
    if (lines.probabilities.empty())
      lines = lineage_law(static_cast<double>(own + others), 2 * tau);
    Wide sum = 0;
    for (std::size_t k = 0; k < lines.probabilities.size(); ++k) {
      sum += lines.probabilities[k] * mixed_beta_cdf(own, others, lines.first + k, share, x);
    }
    return std::clamp(static_cast<double>(sum), 0.0, 1.0);
  };
}

// Kimura's series, in Legendre polynomials.
double WrightFisherLaw::fixed(std::size_t block, double tau) const {
  const Wide share = shares[block];
  if (share == 0 || 1 - share > 2 * kFarExponent * tau) return 0;
  const Wide point = 2 * share - 1;
  const Wide fading = std::exp(-2 * Wide{tau});
  Wide before = 1;
  Wide current = point;
  Wide ratio = fading;
  Wide decay = fading;  // exp(-j (j + 1) tau)
  Wide sum = share;
  for (int j = 1; decay > 1e-20L; ++j) {
    const Wide next = ((2 * j + 1) * point * current - j * before) / (j + 1);
    sum += (next - before) / 2 * decay;
    before = current;
    current = next;
    decay *= ratio *= fading;
  }
  return static_cast<double>(std::max(sum, Wide{0}));
}

double WrightFisherLaw::fixed(double tau) const {
  double sum = 0;
  for (std::size_t block = 0; block < shares.size(); ++block) sum += fixed(block, tau);
  return std::min(sum, 1.0);
}

double mean_fixation_time(std::span<const double> shares) {
  double sum = 0;
  for (const double share : shares) sum -= share < 1 ? (1 - share) * std::log1p(-share) : 0;
  return sum;
}

bool WrightFisherTheory::surely_exits() const {
  return exit_rate(law_.weights) * horizon() > kFarExponent;
}

std::optional<DiscreteLaw> WrightFisherTheory::fixation_law() const {
  constexpr double kMostSteps = 50'000;
  const double steps =
      std::min(static_cast<double>(grid_.steps), std::ceil(kFarExponent / 2 / grid_.tau));
  if (steps > kMostSteps) return {};
  DiscreteLaw law{.first = 1};
  double before = 0;
  for (int step = 1; step <= steps; ++step) {
    const double now = std::max(before, law_.fixed(step * grid_.tau));
    law.probabilities.push_back(now - before);
    before = now;
  }
  return law;
}

std::optional<DiscreteLaw> WrightFisherTheory::law(std::string_view statistic) const {
  if (statistic == "exit_block" && surely_exits()) {
    return DiscreteLaw{1, exit_law(law_.shares, law_.weights)};
  }
  if (!law_.is_neutral()) return {};
  if (statistic == "fixation_time") return fixation_law();
  if (statistic != "survivor") return {};
  DiscreteLaw law{.first = 1};
  for (std::size_t block = 0; block < law_.shares.size(); ++block) {
    law.probabilities.push_back(law_.fixed(block, horizon()));
  }
  return law;
}

std::optional<Moments> WrightFisherTheory::moments(std::string_view statistic) const {
  if (statistic == "exit_time" && surely_exits()) {
    const std::optional<double> tau = mean_exit_time(law_.shares, law_.weights);
    if (tau) return Moments{*tau * grid_.unit / grid_.tau};
  }
  if (!law_.can_exit()) {
    if (statistic == "heterozygosity") return Moments{law_.mean_heterozygosity(horizon())};
    if (statistic == "first_share") return law_.first_share(horizon());
  }
  return finished_moments(law(statistic), statistic == "fixation_time" ? grid_.unit : 1);
}

Cdf WrightFisherTheory::cdf(std::string_view statistic) const {
  if (statistic != "first_share" || law_.can_exit()) return {};
  return law_.first_share_cdf(horizon());
}

std::vector<double> WrightFisherTheory::course(std::string_view statistic,
                                               std::span<const double> times) const {
  if (law_.can_exit() || statistic == "survivor") return {};
  return at_each(times, [&](double steps) {
    const double tau = steps * grid_.tau;
    return statistic == "heterozygosity" ? law_.mean_heterozygosity(tau)
           : statistic == "first_share"  ? law_.first_share(tau).mean
                                         : law_.fixed(tau);
  });
}

}  // namespace foata
