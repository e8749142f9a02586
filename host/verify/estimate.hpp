// Tests of one number. Each raises a false alarm with probability at most about `level`.
#pragma once

#include "host/models/result.hpp"
#include "host/verify/finding.hpp"

namespace foata {

// A claimed number, which stands for anything within `rounding` of it.
struct Stated {
  double value = 0;
  double rounding = 0;

  // Right but for the rounding errors of a computation.
  Stated(double computed);
  // As printed, such as "0.305159": right to its last digit.
  Stated(const char* printed);

  bool admits(double other) const;
};

// A limit or a fit, which may be this far from the truth at the size that is run.
Stated within(double value, double allowance);

enum class Moment { mean, variance };

// A sampled number, with what is needed to trust its error.
struct Estimate {
  std::string setting;
  std::optional<double> value;
  double standard_error = 0;
  // How many samples carry the variance: N / kurtosis, which for a rare event is its count.
  double events = 0;
  std::uint64_t samples = 0;
  std::uint64_t seed = 0;
  std::optional<double> exact;
  bool is_constant = false;  // the exact variance is 0
  bool is_censored = false;  // unfinished samples are left out
  bool is_heavy_tailed = false;

  // Why there is no interval, or nothing.
  std::optional<std::string> obstacle() const;
  // The half-width of an interval, if there is no obstacle.
  double margin(double level) const;
  Comparison comparison(std::optional<double> claimed, double level) const;
};

Estimate estimate_of(const Result& result, std::string_view statistic,
                     Moment moment = Moment::mean);
// For means of values >= 0.
Estimate estimate_of(const Result& result, const Series& series, std::size_t entry);

const Summary& summary_of(const Result& result, std::string_view statistic);
const Series& series_of(const Result& result, std::string_view name);
std::optional<double> exact_value(const std::optional<Moments>& moments, Moment moment);

// Only the samples can fail the claim, but one that the exact value contradicts never passes.
Finding judge_value(const Estimate& estimate, const Stated& claimed, double level);
Finding judge_against_exact(const Estimate& estimate, double level);

enum class Order { less, at_most, at_least, greater };

Finding judge_order(const Estimate& estimate, Order order, double bound, double level);

// The same for numbers that are computed, not sampled.
Finding judge_number(double computed, const Stated& claimed);
Finding judge_order(double computed, Order order, double bound);

}  // namespace foata
