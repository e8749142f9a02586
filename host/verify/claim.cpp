#include "host/verify/claim.hpp"

#include <cmath>

#include "host/driver/job.hpp"
#include "host/verify/frequencies.hpp"
#include "host/verify/trend.hpp"

namespace foata {
namespace {

Scenario with_statistic(Scenario scenario, const std::string& statistic) {
  if (scenario.statistics.empty()) scenario.statistics = {statistic};
  return scenario;
}

Estimate sample_mean(Examiner& examiner, const Scenario& scenario, const std::string& statistic,
                     Moment moment = Moment::mean) {
  return estimate_of(examiner.run(with_statistic(scenario, statistic)), statistic, moment);
}

Check moment_is_exact(Scenario scenario, std::string statistic, Moment moment) {
  return [scenario = std::move(scenario), statistic = std::move(statistic), moment](
             Examiner& examiner, double level) {
    return judge_against_exact(sample_mean(examiner, scenario, statistic, moment), level);
  };
}

// A published number is wrong if the exact one says so, however few the samples.
Finding judge_published(const Estimate& estimate, const Stated& claimed, double level) {
  const bool is_refuted = estimate.exact && !claimed.admits(*estimate.exact);
  return is_refuted ? judge_number(*estimate.exact, claimed)
                    : judge_value(estimate, claimed, level);
}

}  // namespace

Check all_of(std::vector<Check> checks) {
  return [checks = std::move(checks)](Examiner& examiner, double level) {
    std::vector<Finding> parts;
    parts.reserve(checks.size());
    for (const Check& check : checks) {
      parts.push_back(check(examiner, level / static_cast<double>(checks.size())));
    }
    return combine(parts);
  };
}

Check mean_is_exact(Scenario scenario, std::string statistic) {
  return moment_is_exact(std::move(scenario), std::move(statistic), Moment::mean);
}

Check variance_is_exact(Scenario scenario, std::string statistic) {
  return moment_is_exact(std::move(scenario), std::move(statistic), Moment::variance);
}

Check law_is_exact(Scenario scenario, std::string statistic) {
  const Request request{.model = scenario.model, .parameters = scenario.parameters};
  auto law = [request, statistic] {
    return Setting(request, Use::exact).experiment->theory().law(statistic).value();
  };
  return law_is(std::move(scenario), std::move(statistic), std::move(law));
}

Check cdf_is_exact(Scenario scenario, std::string statistic) {
  return [scenario = std::move(scenario), statistic = std::move(statistic)](Examiner& examiner,
                                                                            double level) {
    const Setting setting({.model = scenario.model, .parameters = scenario.parameters},
                          Use::sampling);
    const Result& result = examiner.run(with_statistic(scenario, statistic));
    return judge_histogram(summary_of(result, statistic),
                           setting.experiment->theory().cdf(statistic), level);
  };
}

Check law_is(Scenario scenario, std::string statistic, std::function<DiscreteLaw()> law) {
  return [scenario = std::move(scenario), statistic = std::move(statistic), law = std::move(law)](
             Examiner& examiner, double level) {
    const Result& result = examiner.run(with_statistic(scenario, statistic));
    return judge_histogram(summary_of(result, statistic).histogram, law(), level);
  };
}

Check series_is_exact(Scenario scenario, std::string series) {
  return
      [scenario = std::move(scenario), name = std::move(series)](Examiner& examiner, double level) {
        const Result& result = examiner.run(scenario);
        return judge_series(result, series_of(result, name), level);
      };
}

Check frequencies_are_exact(Scenario scenario, std::string series) {
  return [scenario = std::move(scenario), name = std::move(series)](Examiner& examiner,
                                                                    double level) {
    const Result& result = examiner.run(scenario);
    const Series& shares = series_of(result, name);
    const std::uint64_t samples = result.sampling.value().samples;
    std::vector<std::uint64_t> counts;
    std::vector<double> probabilities;
    for (std::size_t k = 0; k < shares.mean.size(); ++k) {
      if (std::isnan(shares.mean[k] + shares.exact.at(k))) continue;
      counts.push_back(
          static_cast<std::uint64_t>(std::round(shares.mean[k] * static_cast<double>(samples))));
      probabilities.push_back(shares.exact[k]);
    }
    return judge_frequencies(counts, probabilities, samples, level);
  };
}

Check mean_is(Scenario scenario, std::string statistic, Stated claimed) {
  return [scenario = std::move(scenario), statistic = std::move(statistic), claimed](
             Examiner& examiner, double level) {
    return judge_published(sample_mean(examiner, scenario, statistic), claimed, level);
  };
}

Check entry_is(Scenario scenario, std::string series, std::size_t entry, Stated claimed) {
  return [scenario = std::move(scenario), name = std::move(series), entry, claimed](
             Examiner& examiner, double level) {
    const Result& result = examiner.run(scenario);
    return judge_published(estimate_of(result, series_of(result, name), entry), claimed, level);
  };
}

Check mean_is_less(Scenario smaller, std::string smaller_statistic, Scenario larger,
                   std::string larger_statistic) {
  return [left = std::pair(std::move(smaller), std::move(smaller_statistic)),
          right = std::pair(std::move(larger), std::move(larger_statistic))](Examiner& examiner,
                                                                             double level) {
    Estimate low = sample_mean(examiner, left.first, left.second);
    const Estimate high = sample_mean(examiner, right.first, right.second);
    if (const auto obstacle = high.obstacle()) return Finding{.reason = *obstacle};
    // The two may come from the same samples, so their errors add in full.
    low.standard_error += high.standard_error;
    if (!high.is_constant)
      low.events = low.is_constant ? high.events : std::min(low.events, high.events);
    low.is_constant = low.is_constant && high.is_constant;
    return judge_order(low, Order::less, high.value.value(), level);
  };
}

Check number_is(Computation computed, Stated claimed) {
  return [computed = std::move(computed), claimed](Examiner&, double) {
    return judge_number(computed(), claimed);
  };
}

Check is_ordered(Computation left, Order order, Computation right) {
  return [left = std::move(left), order, right = std::move(right)](Examiner&, double) {
    return judge_order(left(), order, right());
  };
}

Check is_asymptotic(Sequence exact, Sequence claimed, std::vector<double> sizes) {
  return [exact = std::move(exact), claimed = std::move(claimed), sizes = std::move(sizes)](
             Examiner&, double) {
    std::vector<TrendPoint> ratios;
    std::vector<Comparison> comparisons;
    for (const double size : sizes) {
      const double value = exact(size);
      const double limit = claimed(size);
      ratios.push_back({size, value / limit});
      comparisons.push_back({.size = size, .claimed = limit, .exact = value});
    }
    Finding finding = judge_exact_ratios(ratios);
    finding.comparisons = std::move(comparisons);
    return finding;
  };
}

Check tends_to_zero(Sequence distance, std::vector<double> sizes) {
  return [distance = std::move(distance), sizes = std::move(sizes)](Examiner&, double) {
    std::vector<TrendPoint> distances;
    std::vector<Comparison> comparisons;
    for (const double size : sizes) {
      distances.push_back({size, distance(size)});
      comparisons.push_back({.size = size, .claimed = 0, .exact = distances.back().value});
    }
    Finding finding = judge_vanishing(distances);
    finding.comparisons = std::move(comparisons);
    return finding;
  };
}

std::vector<double> geometric_sizes(double first, double last, double factor) {
  std::vector<double> sizes{first};
  while (sizes.back() * factor <= last * (1 + 1e-12)) sizes.push_back(sizes.back() * factor);
  return sizes;
}

}  // namespace foata
