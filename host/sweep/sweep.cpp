#include "host/sweep/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/cpu/memory.hpp"
#include "host/driver/job.hpp"
#include "host/driver/target_error.hpp"
#include "host/sweep/assertion.hpp"
#include "host/sweep/limits.hpp"
#include "host/variance/estimator.hpp"

namespace foata {
namespace {

// By the plan's estimate and not by the clock, so that a seed gives the same sweep anywhere.
double default_samples(double seconds_each) {
  constexpr double kUsualSeconds = 1;
  constexpr double kMostSeconds = 8;
  constexpr double kEnoughForVerdicts = 200;
  constexpr double kFewest = 4;
  const double samples =
      std::clamp(std::max(kUsualSeconds / seconds_each,
                          std::min(kEnoughForVerdicts, kMostSeconds / seconds_each)),
                 kFewest, static_cast<double>(kDefaultSamples));
  return evaluate(fmt::format("{:.1g}", samples)).value();
}

PlannedRun plan_point(Request request, double effort) {
  const Setting setting(request, Use::sampling);
  for (const std::string& name : setting.statistics) setting.experiment->range_of(name);
  const Plan plan = setting.experiment->plan({.statistics = setting.statistics});
  require_host_memory(4.0L * (plan.object_words + plan.largest_workspace()), "one sample");
  const double seconds_each = std::max(plan.cpu_seconds(), 1e-9);
  double usual =
      setting.experiment->is_random() ? std::ceil(default_samples(seconds_each) * effort) : 1;
  if (setting.estimator) usual = std::max(usual, setting.estimator->fewest_samples());
  if (!request.samples && !request.target_error && !request.time_limit) {
    request.samples = static_cast<std::uint64_t>(usual);
  }
  if (setting.estimator && request.samples) setting.estimator->whole_units(0, *request.samples);
  double samples = request.samples ? static_cast<double>(*request.samples) : INFINITY;
  if (request.target_error) {
    samples = std::min(samples, samples_foreseen(*request.target_error,
                                                 setting.blank_result().statistics, request));
  }
  return {
      request,
      seconds_each * std::max((std::isinf(samples) ? usual : samples) / request.shard.count, 1.0)};
}

std::vector<Assertion> read_claims(const SweepRequest& request, const Model& model,
                                   const Lattice& lattice) {
  std::vector<Assertion> claims;
  for (const std::string& text : request.claims) {
    const Assertion claim(text, model);
    if (claim.of_variance) throw BadInput("--claim: a sweep shows means; `verify` takes var(STAT)");
    if (std::ranges::count(claims, claim.statistic, &Assertion::statistic) > 0) {
      throw BadInput(fmt::format("--claim: a sweep shows one curve for {}", claim.statistic));
    }
    for (const Point& point : lattice.points) claim.value_at(point.parameters);
    claims.push_back(claim);
  }
  return claims;
}

std::optional<Limit> choose_limit(const Sweep& sweep, const Point& point,
                                  const std::string& statistic,
                                  const std::vector<Assertion>& claims) {
  const auto claim = std::ranges::find(claims, statistic, &Assertion::statistic);
  if (claim != claims.end())
    return Limit{claim->formula, std::bind_front(&Assertion::value_at, *claim)};
  // Along another axis, the formula of a parameter and so the regime may change from point to
  // point.
  if (sweep.lattice.axis != "n") return std::nullopt;
  return known_limit(sweep.model, point.texts, statistic);
}

std::optional<Growth> growth_of(const Sweep& sweep, const Course& course) {
  std::vector<GrowthPoint> points;
  for (const Course::Entry& entry : course.entries) {
    const Point& point = sweep.lattice.points[entry.point];
    const StatisticResult& statistic = sweep.statistic_of(entry);
    const Summary& sampled = statistic.sampled.value();
    const double size = sweep.lattice.position(point);
    if (size <= 0 || sampled.standard_error.value_or(0) == 0 || sampled.unfinished > 0) continue;
    points.push_back(
        {.size = size,
         .mean = sampled.mean.value(),
         .standard_error = sampled.standard_error.value(),
         .samples = statistic.reduced ? statistic.reduced->degrees_of_freedom + 1
                                      : static_cast<double>(sampled.count),
         .correction = evaluate(sweep.correction, point.parameters.numbers()).value(),
         .exact = statistic.exact ? std::optional(statistic.exact->mean) : std::nullopt,
         .limit = entry.limit});
  }
  // A difference between two settings may have no logarithm.
  if (std::ranges::any_of(points, [](const GrowthPoint& point) { return point.mean <= 0; }))
    return std::nullopt;
  return points.size() < 2 ? std::nullopt : std::optional(fit_growth(points));
}

std::vector<Course> trace_courses(const Sweep& sweep, const std::vector<Assertion>& claims) {
  std::vector<std::string> names;
  std::map<std::pair<std::ptrdiff_t, std::size_t>, Course> by_statistic_and_curve;
  for (std::size_t k = 0; k < sweep.results.size(); ++k) {
    const std::optional<Result>& result = sweep.results[k];
    const std::size_t curve = sweep.lattice.points[k].curve;
    for (std::size_t column = 0; result && column < result->statistics.size(); ++column) {
      const std::string& name = result->statistics[column].name;
      if (std::ranges::count(names, name) == 0) names.push_back(name);
      const auto key = std::pair(std::ranges::find(names, name) - names.begin(), curve);
      const auto at = by_statistic_and_curve.try_emplace(key, Course{name, curve}).first;
      at->second.entries.push_back({k, column});
    }
  }
  std::vector<Course> courses;
  for (auto& found : by_statistic_and_curve) {
    Course& course = courses.emplace_back(std::move(found.second));
    const Point& first = sweep.lattice.points[course.entries.front().point];
    if (const auto limit = choose_limit(sweep, first, course.statistic, claims)) {
      course.limit_formula = limit->formula;
      for (Course::Entry& entry : course.entries) {
        entry.limit = limit->value(sweep.result_of(entry).parameters);
      }
    }
    course.growth = growth_of(sweep, course);
  }
  return courses;
}

std::string choose_correction(const SweepRequest& request, const Lattice& lattice) {
  if (!request.correction) {
    return lattice.axis.empty() ? "0" : fmt::format("1/sqrt({})", variable_name(lattice.axis));
  }
  for (const Point& point : lattice.points) {
    const auto value = evaluate(*request.correction, point.parameters.numbers());
    if (std::isfinite(value.value_or(NAN))) continue;
    throw BadInput(fmt::format(
        "--correction must be a formula that is finite at every point, such as 1/log(n), not '{}'",
        *request.correction));
  }
  return *request.correction;
}

}  // namespace

std::vector<PlannedRun> plan_points(const Request& request, const Lattice& lattice,
                                    std::uint64_t seed, double effort) {
  const Model& model = find_model(request.model);
  std::vector<PlannedRun> runs;
  for (const Point& point : lattice.points) {
    Request own = request;
    own.parameters = point.texts;
    own.seed = point_seed(seed, model, point.parameters);
    runs.push_back(plan_point(std::move(own), effort));
  }
  return runs;
}

std::size_t Sweep::finished_points() const {
  return points_elsewhere +
         static_cast<std::size_t>(std::ranges::count_if(results, [](const auto& result) {
           return result && result->sampling->ending != Ending::interrupted;
         }));
}

Sweep sweep(const SweepRequest& request, const Control& control) {
  const Stopwatch clock;
  Request common = request.request;
  const Model& model = find_model(common.model);
  Sweep done{.model = model.name,
             .seed = common.seed ? *common.seed : fresh_seed(),
             .lattice = make_lattice(model, common.parameters)};
  if (!common.versus.empty())
    done.lattice.title += ", versus " + variance::describe_changes(common.versus);
  if (!common.estimator.empty()) done.lattice.title += ", " + variance::as_typed(common.estimator);
  done.correction = choose_correction(request, done.lattice);
  const std::vector<Assertion> claims = read_claims(request, model, done.lattice);
  for (const Assertion& claim : claims) common.statistics.push_back(claim.statistic);
  done.results = run_all(plan_points(common, done.lattice, done.seed), control);
  if (common.shard.count > 1 && !common.time_limit && !control.stop_requested())
    done.points_elsewhere = done.results.size() - done.finished_points();
  done.courses = trace_courses(done, claims);
  done.seconds = clock.seconds();
  return done;
}

}  // namespace foata
