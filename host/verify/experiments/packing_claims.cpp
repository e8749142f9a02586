#include <fmt/format.h>

#include <cmath>

#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr int kCells = 20;

// One run serves all the claims about a setting.
Scenario uniform(double u, double n, double samples = 100) {
  return {"bin-packing",
          {{"n", fmt::to_string(n)}, {"max-weight", fmt::to_string(u)}},
          samples,
          {"bins", "empty_space", "bins_over_sum"}};
}

Scenario with_gaps(double u) {
  Scenario scenario = uniform(u, 3e4, 400);
  scenario.parameters["gaps"] = fmt::to_string(kCells);
  return scenario;
}

Scenario listed(const std::string& weights, const std::string& capacity = "1",
                const std::string& algorithm = "first-fit") {
  return {"bin-packing",
          {{"weights", weights}, {"capacity", capacity}, {"algorithm", algorithm}},
          1,
          {"bins", "bins_over_sum", "lower_bound", "upper_bound"}};
}

// The 104,334 words of Debian's wamerican 2020.12.07, by length.
Scenario words(const std::string& capacity, const std::string& algorithm) {
  return listed(
      "1:52,2:373,3:1166,4:3575,5:7044,6:11756,7:15459,8:16446,9:15020,10:12099,11:8845,12:5780,"
      "13:3368,14:1739,15:912,16:399,17:179,18:72,19:31,20:10,21:3,22:5,23:1",
      capacity, algorithm);
}

Scenario shuffled(Scenario scenario) {
  scenario.parameters["shuffle"] = "true";
  scenario.samples = 100;
  scenario.statistics = {"bins"};
  return scenario;
}

double fixed_value(Examiner& examiner, const Scenario& scenario, const std::string& statistic) {
  return summary_of(examiner.run(scenario), statistic).mean.value();
}

Check fixed_value_is(const Scenario& scenario, const std::string& statistic, Stated claimed) {
  return [=](Examiner& examiner, double /*level*/) {
    return judge_number(fixed_value(examiner, scenario, statistic), claimed);
  };
}

Check shuffled_first_fit_is(const std::string& capacity, Order order) {
  return [=](Examiner& examiner, double level) {
    return judge_order(
        estimate_of(examiner.run(shuffled(words(capacity, "first-fit"))), "bins"), order,
        fixed_value(examiner, words(capacity, "first-fit-decreasing"), "bins"), level);
  };
}

// One further run varies as a sample does, and the mean that it is held against varies a little.
Check is_plausible_run(double u, double n, double bins) {
  return [=](Examiner& examiner, double level) {
    Estimate run = estimate_of(examiner.run(uniform(u, n)), "bins");
    run.standard_error *= std::sqrt(static_cast<double>(run.samples) + 1);
    return judge_value(run, bins, level);
  };
}

// Of the logarithm of a moment of the empty space against log n, between two independent runs.
Estimate slope(Examiner& examiner, const Scenario& small, const Scenario& large, Moment moment) {
  Estimate from = estimate_of(examiner.run(small), "empty_space", moment);
  Estimate to = estimate_of(examiner.run(large), "empty_space", moment);
  if (from.obstacle()) return from;
  if (to.obstacle()) return to;
  const double span =
      std::log(std::stod(large.parameters.at("n")) / std::stod(small.parameters.at("n")));
  to.standard_error =
      std::hypot(from.standard_error / from.value.value(), to.standard_error / to.value.value()) /
      span;
  to.value = std::log(to.value.value() / from.value.value()) / span;
  to.events = std::min(to.events, from.events);
  return to;
}

Check slope_is(const Scenario& small, const Scenario& large, Order order, double bound,
               Moment moment = Moment::mean) {
  return [=](Examiner& examiner, double level) {
    return judge_order(slope(examiner, small, large, moment), order, bound, level);
  };
}

Check is_worse(double u, double than, double n, double samples = 100) {
  return mean_is_less(uniform(than, n, samples), "bins_over_sum", uniform(u, n, samples),
                      "bins_over_sum");
}

// The cells from `first` to before `last` hold fewer than 2 bins each, of over 10,000.
Check gaps_avoid(double u, std::size_t first, std::size_t last) {
  std::vector<Check> checks;
  for (std::size_t cell = first; cell < last; ++cell) {
    checks.emplace_back([=](Examiner& examiner, double level) {
      const Result& result = examiner.run(with_gaps(u));
      return judge_order(estimate_of(result, series_of(result, "gaps"), cell), Order::less, 2,
                         level);
    });
  }
  return all_of(std::move(checks));
}

// Each gap counts as the top of its cell, and the errors as if they all pointed one way.
Finding large_gaps_hold_little(Examiner& examiner, double level) {
  const Result& result = examiner.run(with_gaps(0.8));
  const Series& gaps = series_of(result, "gaps");
  Estimate share = estimate_of(result, "empty_space");
  if (const auto obstacle = share.obstacle()) return {.reason = *obstacle};
  const double empty_space = share.value.value();
  double sum = 0;
  double error = 0;
  for (std::size_t cell = 3; cell < kCells; ++cell) {
    const double top = static_cast<double>(cell + 1) / kCells;
    sum += top * gaps.mean[cell];
    error += top * gaps.standard_error[cell];
  }
  share.standard_error = (error + sum * share.standard_error / empty_space) / empty_space;
  share.value = sum / empty_space;
  return judge_order(share, Order::less, 0.05, level);
}

}  // namespace

std::vector<Claim> packing_claims() {
  const Scenario halves = listed("0.5,0.5");
  return {
      {"First Fit's published bin counts at u = 1 are plausible single runs", kMcGeoch,
       all_of({is_plausible_run(1, 3e4, 15270), is_plausible_run(1, 6e4, 30446),
               is_plausible_run(1, 12e4, 60809)})},
      {"so are those at u = 0.8", kMcGeoch,
       all_of({is_plausible_run(0.8, 3e4, 12217), is_plausible_run(0.8, 6e4, 24385),
               is_plausible_run(0.8, 12e4, 48965)})},
      {"at u = 1 the empty space grows about as n^(2/3)", kMcGeoch,
       all_of({slope_is(uniform(1, 3e4), uniform(1, 12e4), Order::greater, 0.6),
               slope_is(uniform(1, 3e4), uniform(1, 12e4), Order::less, 0.75)})},
      {"at u = 0.8 it is nearly linear: the slope passes 0.95 by n = 1e5", kMcGeoch,
       slope_is(uniform(0.8, 6e4), uniform(0.8, 24e4), Order::greater, 0.95)},
      {"the worst u is near 0.8 for large n", kMcGeoch,
       all_of({is_worse(0.8, 0.74, 6e4), is_worse(0.8, 0.86, 6e4), is_worse(0.8, 1, 6e4)})},
      {"at n = 1000, u = 1 is worse than 0.8", kCorrection, is_worse(1, 0.8, 1000, 1000)},
      {"gaps avoid the band from 0.55 - u/2 to 1 - u", kMcGeoch,
       all_of({gaps_avoid(0.7, 4, 6), gaps_avoid(0.8, 3, 4)})},
      {"at u = 0.8, 95% of the empty space is in the small gaps below that band", kCorrection,
       large_gaps_hold_little},
      {"the variance of the empty space grows with n", kCorrection,
       slope_is(uniform(0.8, 1000, 1000), uniform(0.8, 1e4, 1000), Order::greater, 0,
                Moment::variance)},
      {"on word lengths, sorting helps at capacity 23 and hurts at 27", kMcGeoch,
       all_of({fixed_value_is(words("23", "first-fit-decreasing"), "bins", 39098.0),
               fixed_value_is(words("27", "first-fit-decreasing"), "bins", 33706.0),
               shuffled_first_fit_is("23", Order::greater),
               shuffled_first_fit_is("27", Order::less)})},
      {"two halves share a bin, so only items over a half bound the optimum", kCorrection,
       all_of({fixed_value_is(halves, "bins", 1.0), fixed_value_is(halves, "lower_bound", 1.0)})},
      {"bins / weight_sum can pass 1.7", kCorrection,
       fixed_value_is(listed("0.51:100"), "bins_over_sum", 100.0 / 51)},
  };
}

}  // namespace foata
