#include "host/driver/exact.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/theory/cdf.hpp"
#include "host/theory/discrete_law.hpp"

namespace foata {
namespace {

// Moments that no formula gives follow from the law, unless it leaves mass out.
void complete_moments(const DiscreteLaw& law, StatisticResult& statistic) {
  const double total = std::reduce(law.probabilities.begin(), law.probabilities.end());
  if (std::abs(total - 1) > 1e-12) return;
  const Moments moments = moments_of(law);
  const double divisor = statistic.divisor;
  Moments exact = statistic.exact.value_or(Moments{moments.mean / divisor});
  if (!exact.variance) exact.variance = moments.variance.value_or(0) / (divisor * divisor);
  if (!exact.shape) exact.shape = shape_of(law);
  statistic.exact = exact;
}

// A regime's own moments can be many standard deviations from the exact ones, so a Gaussian limit
// is also given with those.
std::vector<LimitLaw> limit_laws_of(const Theory& theory, const StatisticResult& statistic) {
  std::vector<LimitLaw> limits = theory.limit_laws(statistic.name);
  const auto& exact = statistic.exact;
  const auto is_gaussian = [](const LimitLaw& law) {
    return law.family == LimitLaw::Family::gaussian;
  };
  if (exact && exact->variance > 0 && !limits.empty() && std::ranges::all_of(limits, is_gaussian)) {
    limits.insert(
        limits.begin(),
        {.regime = "exact moments", .mean = exact->mean, .variance = exact->variance.value_or(0)});
  }
  return limits;
}

void add_laws(const Experiment& experiment, Laws laws, StatisticResult& statistic) {
  const Theory& theory = experiment.theory();
  const Effort most = laws == Laws::quick ? Effort::quick : Effort::slow;
  if (theory.law_effort(statistic.name) <= most) statistic.law = theory.law(statistic.name);
  const std::optional<DiscreteLaw>& law = statistic.law;
  if (law) {
    statistic.divisor = experiment.range_of(statistic.name).divisor;
    complete_moments(*law, statistic);
  } else if (const Cdf cdf = theory.cdf(statistic.name)) {
    const ValueRange range = experiment.range_of(statistic.name);
    BinnedLaw binned = binned_law_of(cdf, range.value_of(range.least),
                                     range.value_of(range.greatest), range.heavy_tailed);
    if (!binned.edges.empty()) statistic.binned_law = std::move(binned);
  }
  for (const LimitLaw& limit : limit_laws_of(theory, statistic)) {
    const auto cdf = [&](double x) { return limit.cdf(x); };
    statistic.limits.push_back(
        {limit, law ? std::optional(kolmogorov_distance(*law, cdf, Continuity::kCorrected))
                    : std::nullopt});
  }
}

void note_missing_laws(const Theory& theory, Laws laws, Result& result) {
  std::vector<std::string> missing;
  for (const StatisticResult& statistic : result.statistics) {
    const bool is_on_offer =
        !statistic.limits.empty() && theory.law_effort(statistic.name) == Effort::slow;
    if (!statistic.law && !statistic.binned_law && (laws == Laws::required || is_on_offer))
      missing.push_back(statistic.name);
  }
  if (missing.empty()) return;
  const std::string names = fmt::to_string(fmt::join(missing, ", "));
  if (laws != Laws::required) {
    result.notes.push_back(fmt::format("--distribution also computes the exact law of {}.", names));
    return;
  }
  const std::string reason = fmt::format(
      "exact distribution of {} is known at these parameters; `foata run` estimates it", names);
  if (missing.size() == result.statistics.size()) throw BadInput("no " + reason);
  result.notes.push_back("No " + reason + '.');
}

void note_missing_means(Result& result) {
  const auto is_known = [](const StatisticResult& statistic) {
    return statistic.exact || statistic.law || statistic.binned_law || !statistic.limits.empty();
  };
  if (std::ranges::any_of(result.statistics, is_known) || !result.series.empty() ||
      !result.details.text.empty()) {
    return;
  }
  result.notes.emplace_back(
      "No exact mean is known at these parameters: `foata run` gives estimates, and --stats all "
      "shows the statistics that have one.");
}

void add_grids(const Theory& theory, uint32_t size, Effort most, Result& result) {
  if (theory.grid_effort(size) <= most) result.exact_grid = theory.expected_grid(size);
  result.permuton = theory.permuton(size);
}

Result answer(const Setting& setting, Laws laws) {
  const Theory& theory = setting.experiment->theory();
  for (const std::string& name : setting.statistics) {
    // The theory words the refusal, which must come before the work on other laws.
    if (laws == Laws::required && theory.law_effort(name) == Effort::refused) theory.law(name);
  }
  Result result = setting.blank_result();
  for (StatisticResult& statistic : result.statistics)
    add_laws(*setting.experiment, laws, statistic);
  note_missing_laws(theory, laws, result);
  if (setting.parameters.has("grid")) {
    add_grids(theory, low(setting.parameters.count("grid")), Effort::slow, result);
    if (!result.exact_grid && result.permuton)
      result.notes.emplace_back(
          "The expected grid is past its size limit; only its limit is given.");
  }
  return result;
}

}  // namespace

Result exact(const Request& request, Laws laws) {
  const Setting setting(request, Use::exact);
  Result result = answer(setting, laws);
  setting.experiment->complete(result);
  note_missing_means(result);
  return result;
}

Result exact_theory(const Request& request, Laws laws) {
  return answer(Setting(request, Use::exact), laws);
}

void add_quick_grids(const Theory& theory, Result& result) {
  constexpr uint32_t kLargestQuickGrid = 256;
  if (!result.grid || result.grid->size > kLargestQuickGrid) return;
  add_grids(theory, result.grid->size, Effort::quick, result);
}

}  // namespace foata
