// A published claim: a name, a source, and a check made from the pieces below. For example
//
//   {"mean first value", kSlides,
//    mean_is({"record-biased", {{"n", "100"}, {"theta", "10"}}, 1e6}, "first", "10")}
//
// A check does no work until it is called. Any other test is a lambda that takes its samples from
// the Examiner and hands them to a judge of estimate.hpp, frequencies.hpp or trend.hpp.
#pragma once

#include <functional>

#include "host/verify/estimate.hpp"
#include "host/verify/examiner.hpp"

namespace foata {

// It may fail a true claim with probability at most `level`.
using Check = std::function<Finding(Examiner& examiner, double level)>;

struct Claim {
  std::string name;
  std::string source;
  Check check;
};

// They share the level equally, and the worst verdict counts.
Check all_of(std::vector<Check> checks);

// Samples against the exact values in their own result.
Check mean_is_exact(Scenario scenario, std::string statistic);
Check variance_is_exact(Scenario scenario, std::string statistic);
Check law_is_exact(Scenario scenario, std::string statistic);  // by Theory::law
Check cdf_is_exact(Scenario scenario, std::string statistic);  // by Theory::cdf
Check series_is_exact(Scenario scenario, std::string series);
// For a series whose entries are the shares of samples that show some event.
Check frequencies_are_exact(Scenario scenario, std::string series);

// Samples against a number, or a published one in quotes. An exact value must agree with it too.
Check mean_is(Scenario scenario, std::string statistic, Stated claimed);
Check entry_is(Scenario scenario, std::string series, std::size_t entry, Stated claimed);
Check law_is(Scenario scenario, std::string statistic, std::function<DiscreteLaw()> law);
Check mean_is_less(Scenario smaller, std::string smaller_statistic, Scenario larger,
                   std::string larger_statistic);

// With no sampling.
using Computation = std::function<double()>;
Check number_is(Computation computed, Stated claimed);
Check is_ordered(Computation left, Order order, Computation right);

// Limits of exact values, by their trend over increasing sizes.
using Sequence = std::function<double(double size)>;
Check is_asymptotic(Sequence exact, Sequence claimed, std::vector<double> sizes);
Check tends_to_zero(Sequence distance, std::vector<double> sizes);

// first, first * factor, ..., up to last.
std::vector<double> geometric_sizes(double first, double last, double factor = 10);

}  // namespace foata
