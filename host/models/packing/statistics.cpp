#include "host/models/packing/statistics.hpp"

#include <algorithm>
#include <stdexcept>

namespace foata::packing {
namespace {

constexpr Statistic kStatistics[]{
    {Measure::bins, "bins", Basis::chosen, Scale::count, "The bins used"},
    {Measure::empty_space, "empty_space", Basis::chosen, Scale::bins, "bins - weight_sum"},
    {Measure::weight_sum, "weight_sum", Basis::weights, Scale::bins,
     "The sum of the weights, in bins"},
    {Measure::large_items, "large_items", Basis::weights, Scale::count,
     "The items over half a bin"},
    {Measure::efficiency, "efficiency", Basis::chosen, Scale::fraction, "weight_sum / bins"},
    {Measure::bins_over_sum, "bins_over_sum", Basis::chosen, Scale::ratio, "bins / weight_sum"},
    {Measure::items_per_bin, "items_per_bin", Basis::chosen, Scale::ratio, "n / bins"},
    {Measure::lower_bound, "lower_bound", Basis::both, Scale::count,
     "The best of the four lower bounds on the optimum"},
    {Measure::upper_bound, "upper_bound", Basis::both, Scale::count,
     "The bins of the better of the two algorithms"},
    {Measure::bounds_meet, "bounds_meet", Basis::both, Scale::share_of_samples,
     "1 if the two are equal, so that the optimum is known"},
    {Measure::sum_bound, "sum_bound", Basis::weights, Scale::count, "weight_sum, rounded up"},
    {Measure::large_bound, "large_bound", Basis::weights, Scale::count,
     "large_items, plus the bins that items of exactly a half need"},
    {Measure::first_fit_bound, "first_fit_bound", Basis::first_fit, Scale::count,
     "10/17 of First Fit's bins, rounded up"},
    {Measure::decreasing_bound, "decreasing_bound", Basis::decreasing, Scale::count,
     "(9 B - 6)/11 for the B bins of First Fit Decreasing, rounded up"},
    {Measure::last_opens, "last_opens", Basis::chosen, Scale::share_of_samples,
     "1 if the last item opened a bin"},
    {Measure::opening_chance, "opening_chance", Basis::last_draw, Scale::fraction,
     "The mean of last_opens, given the other items"},
    {Measure::conditional_bins, "conditional_bins", Basis::last_draw, Scale::bins,
     "The mean of bins, given all items but the last"},
};

}  // namespace

ValueRange Statistic::range(uint32_t n) const {
  switch (scale) {
    case Scale::count: return {0, n};
    case Scale::share_of_samples: return {0, 1};
    case Scale::bins: return ValueRange::of_reals(0, n);
    case Scale::fraction: return ValueRange::of_reals(0, 1);
    case Scale::ratio: break;
  }
  return ValueRange::of_reals(1, kInfinity);
}

std::span<const Statistic> all_statistics() { return kStatistics; }

const Statistic& find_statistic(std::string_view name) {
  const auto* found = std::ranges::find(kStatistics, name, &Statistic::name);
  if (found == std::end(kStatistics)) throw std::logic_error("no statistic " + std::string(name));
  return *found;
}

}  // namespace foata::packing
