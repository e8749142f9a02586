// What a run, or a request for exact answers, gives back.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/request/parameters.hpp"
#include "host/request/sample_range.hpp"
#include "host/tally/summary.hpp"
#include "host/theory/law.hpp"

namespace foata {

struct LimitResult {
  LimitLaw law;
  std::optional<double> distance;  // Kolmogorov's, from the exact law
};

// How an estimator other than the plain mean found a statistic's mean and standard error.
struct ReducedMean {
  std::string method;
  bool is_aid = false;  // it serves the other statistics, as a control does
  uint64_t units = 0;   // independent ones
  double degrees_of_freedom = 0;
  std::optional<double> margin;  // half the width of Student's 95% interval
  // The variance of the plain mean of as many independent samples, over this one's.
  std::optional<double> gain;
  std::optional<double> plain_standard_error;
  std::vector<std::pair<std::string, double>> coefficients;  // by control
};

struct StatisticResult {
  std::string name;
  std::optional<Summary> sampled;
  std::optional<Moments> exact;
  // If there is one, the mean and standard error in `sampled` are the estimator's.
  std::optional<ReducedMean> reduced;
  // For a heavy tail with a known law: its quantiles at kQuantileLevels, and the chance of passing
  // the greatest value that a sample can reach.
  std::vector<double> exact_quantiles;
  std::optional<double> exact_unfinished;

  // Only `exact` fills these. The statistic is the law's integer / divisor.
  std::optional<DiscreteLaw> law;
  double divisor = 1;
  std::optional<BinnedLaw> binned_law;
  std::vector<LimitResult> limits;

  // The sample mean minus the exact one, in standard errors; empty where those are 0 or undefined.
  std::optional<double> deviation() const {
    if (!exact || !sampled || !sampled->mean || sampled->standard_error.value_or(0) == 0) return {};
    return (*sampled->mean - exact->mean) / sampled->standard_error.value_or(0);
  }
};

// A mean at each point of an axis, such as the probability of a record at each position. A vector
// that is not known is empty, and an entry that is undefined is NaN.
struct Series {
  std::string name;
  std::string title;  // what the means are
  std::string axis;
  std::vector<double> points;       // on a numeric axis
  std::vector<std::string> labels;  // on an axis of names

  std::vector<double> mean;
  std::vector<double> standard_error;
  std::vector<double> exact;
};

// Answers that only one model has, such as the classes of a chain.
struct Details {
  std::shared_ptr<const nlohmann::ordered_json> members;  // join the top level of the document
  std::string text;                                       // whole lines, for the terminal
};

enum class Ending { all_samples, time_limit, target_error, interrupted };

// How the samples were drawn.
struct Sampling {
  uint64_t seed = 0;
  uint64_t first_sample = 0;
  uint64_t samples = 0;             // finished: the first ones, unless a merge left gaps
  std::vector<SampleRange> ranges;  // of a run: which samples these are
  std::vector<SampleRange> gaps;    // with any, it ends as `interrupted`
  Ending ending = Ending::all_samples;
  uint32_t draws_per_word = 1;
  ParameterTexts estimator;  // as in the request
  std::string caveat;        // from `sample`, which has no notes

  std::string backend;
  std::string hardware;
  std::string choice;  // why `auto` took this back end; empty if the user did
  uint64_t checked_on_cpu = 0;
  uint64_t checked_on_reference = 0;

  double seconds = 0;  // in all, the next three included
  double startup_seconds = 0;
  double transfer_seconds = 0;
  double check_seconds = 0;
};

struct Result {
  std::string model;
  Parameters parameters;
  std::optional<Sampling> sampling;
  std::vector<std::string> notes;  // what a reader must know to use the numbers

  std::vector<StatisticResult> statistics;
  std::optional<Covariances> covariances;
  std::optional<GridMass> grid;  // sampled
  std::optional<GridMass> exact_grid;
  std::optional<Permuton> permuton;
  std::vector<Series> series;
  Details details;
  std::vector<Uint128> counts;  // the raw sums behind the grid and the series
};

}  // namespace foata
