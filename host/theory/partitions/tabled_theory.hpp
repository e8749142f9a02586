// What is known about a model of size n, as a table by statistic.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "host/theory/process_theory.hpp"

namespace foata {

// The largest sizes for a law that takes linear time: unasked, and on request.
inline constexpr std::uint64_t kQuickLinear = 100'000;
inline constexpr std::uint64_t kMostLinear = 10'000'000;

// Each function is empty where nothing is known, and runs only when its answer is asked for.
struct Known {
  // These two hold at every time. The moments follow from the law where that is quick.
  std::function<Moments()> moments;
  std::function<DiscreteLaw()> law;
  std::uint64_t largest_quick_n = 0;  // for the law
  std::uint64_t largest_n = 0;
  double divisor = 1;  // the statistic is the law's integer over this

  // For a statistic whose law changes.
  std::function<Moments(double time)> moments_at;
  // For a passage time.
  Cdf cdf;
};

using KnownTable = std::map<std::string, Known, std::less<>>;

class TabledTheory : public ProcessTheory {
 public:
  TabledTheory(KnownTable table, std::uint64_t n, double end_time = 0)
      : table_(std::move(table)), n_(n), end_time_(end_time) {}

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view statistic) const override;
  Cdf cdf(std::string_view statistic) const override { return about(statistic).cdf; }
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  const Known& about(std::string_view statistic) const;

  KnownTable table_;
  std::uint64_t n_;
  double end_time_;
};

// (1 - rate)^steps, with all the digits of a small rate.
double decay(double rate, double steps);

}  // namespace foata
