#include "host/variance/side_by_side.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/driver/run.hpp"
#include "host/sweep/tails.hpp"
#include "host/variance/estimator.hpp"

namespace foata {
namespace {

using Trial = SideBySide::Trial;

// About half a second of a core for each trial, by the plan's estimate so that a seed gives the
// same result anywhere, and a power of two so that it is made of whole units.
uint64_t default_samples(const Setting& setting) {
  const double each = setting.experiment->plan({.statistics = setting.statistics}).cpu_seconds();
  return std::bit_floor(static_cast<uint64_t>(std::clamp(0.5 / each, 0x1p10, 0x1p20)));
}

// Why the request's samples cannot be estimated in this way; empty if they can.
std::string obstacle_to(Request request, const ParameterTexts& estimator) {
  request.estimator = estimator;
  try {
    const Setting setting(request, Use::sampling);
    if (setting.estimator)
      setting.estimator->whole_units(request.first_sample, request.samples.value_or(kMaxBatch));
    return "";
  } catch (const BadInput& error) {
    return error.what();
  }
}

// The first with a law that is quick to find, and if possible one that is not itself estimated.
std::optional<std::string> statistic_for_classes(Request request) {
  request.estimator.clear();
  request.versus.clear();
  const Setting setting(request, Use::sampling);
  const Theory& theory = setting.experiment->theory();
  std::vector<std::string> names;
  for (const StatisticInfo& info : setting.model.statistics) names.push_back(info.name);
  std::stable_partition(names.begin(), names.end(), [&](const std::string& name) {
    return std::ranges::count(setting.statistics, name) == 0;
  });
  for (const std::string& name : names) {
    if ((theory.law_effort(name) == Effort::quick || theory.cdf(name)) &&
        obstacle_to(request, {{"stratify", name}, {"strata", "2"}}).empty())
      return name;
  }
  return {};
}

// The usual ones, but with the user's choices.
std::vector<Trial> candidates(const Request& request) {
  const ParameterTexts& given = request.estimator;
  const variance::Options options(given);
  const auto stratified = [&](const std::string& by) {
    ParameterTexts estimator{{"stratify", by}};
    if (given.contains("strata") && given.at("stratify") == by)
      estimator["strata"] = given.at("strata");
    return estimator;
  };
  const bool names_word = options.coupling.kind == Coupling::Kind::one_word;
  std::vector<Trial> trials{
      {request.versus.empty() ? "plain mean" : "common random numbers"},
      {"controls", {{"control", given.contains("control") ? given.at("control") : "all"}}},
      {"antithetic pairs", {{"antithetic", "true"}}},
      {"Latin hypercubes", {{"stratify", "words"}}},
      {"strata of one word", stratified(names_word ? given.at("stratify") : "word:0")},
      {"conditional mean", {{"conditional", "true"}}}};
  const auto classes =
      options.classes_of.empty() ? statistic_for_classes(request) : options.classes_of;
  if (classes) trials.insert(trials.end() - 1, {"classes of " + *classes, stratified(*classes)});
  if (std::ranges::count(trials, given, &Trial::estimator) == 0)
    trials.push_back({"combined", given});
  return trials;
}

// Without the start of a GPU, which only the first trial pays for.
double sampling_seconds(const Result& result) {
  const Sampling& sampling = result.sampling.value();
  return sampling.seconds - sampling.startup_seconds - sampling.check_seconds;
}

}  // namespace

std::vector<SideBySide::Entry> SideBySide::entries(const std::string& statistic) const {
  std::vector<Entry> found;
  double first_pace = 0;
  for (const Trial& trial : trials) {
    const StatisticResult& own =
        *std::ranges::find(trial.result.statistics, statistic, &StatisticResult::name);
    const Summary& sampled = own.sampled.value();
    Entry entry{.trial = &trial, .statistic = &own, .seconds = sampling_seconds(trial.result)};
    if (own.reduced) {
      const std::string& method = own.reduced->method;
      if (!found.empty() && method == found[0].statistic->reduced.value_or(ReducedMean{}).method)
        continue;
      entry.margin = own.reduced->margin;
      entry.gain = own.reduced->gain;
    } else if (sampled.standard_error) {
      entry.margin = *sampled.standard_error *
                     student_threshold(kIntervalLevel, static_cast<double>(sampled.count - 1));
      entry.gain = 1;
    }
    const double pace = entry.seconds / static_cast<double>(trial.result.sampling.value().samples);
    if (found.empty()) first_pace = pace;
    if (entry.gain) entry.gain_per_time = *entry.gain * first_pace / pace;
    found.push_back(entry);
  }
  return found;
}

SideBySide compare_estimators(const Request& request, const Control& control) {
  if (request.covariances) throw BadInput("--covariance goes with one estimator, in run");
  Request common = request;
  common.estimator.clear();
  common.seed = request.seed ? *request.seed : fresh_seed();
  const Setting plain(common, Use::sampling);
  if (!common.samples && !common.time_limit && !common.target_error)
    common.samples = default_samples(plain);
  if (const std::string obstacle = obstacle_to(common, request.estimator); !obstacle.empty())
    throw BadInput(obstacle);

  SideBySide done{.versus = request.versus};
  for (const std::string& name : plain.statistics) {
    const bool is_wanted = !plain.estimator || plain.estimator->sides_of(name) != nullptr;
    if (is_wanted && !plain.experiment->range_of(name).heavy_tailed)
      done.statistics.push_back(name);
  }
  if (done.statistics.empty())
    throw BadInput("estimators need a statistic with a standard error; name one with --stats");
  std::vector<Trial> planned;
  for (Trial& trial : candidates(request)) {
    if (const std::string obstacle = obstacle_to(common, trial.estimator); obstacle.empty()) {
      planned.push_back(std::move(trial));
    } else {
      done.left_out.emplace_back(trial.name, obstacle);
    }
  }

  const auto count = static_cast<double>(planned.size());
  if (common.time_limit) *common.time_limit /= count;
  const Stopwatch clock;
  double samples_done = 0;
  Control each = control;
  if (control.on_progress) {
    each.on_progress = [&](const Progress& progress) {
      control.on_progress(
          {samples_done + progress.samples, clock.seconds(),
           (static_cast<double>(done.trials.size()) + progress.share_done) / count});
    };
  }
  for (Trial& trial : planned) {
    common.estimator = trial.estimator;
    trial.result = run(common, each);
    const uint64_t samples = trial.result.sampling.value().samples;
    samples_done += static_cast<double>(samples);
    if (samples > 0 || done.trials.empty()) done.trials.push_back(std::move(trial));
    done.is_complete = !control.stop_requested();
    if (!done.is_complete) break;
  }
  return done;
}

}  // namespace foata
