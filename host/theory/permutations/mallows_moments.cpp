#include "host/theory/permutations/mallows_moments.hpp"

#include "host/theory/cumulants.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/truncated_geometric.hpp"

namespace foata::mallows {

Moments records(std::uint64_t n, double q) {
  const Wide rate = rate_of(q);
  return moments_of_sum(0, n,
                        [rate](Wide j) { return bernoulli_cumulants(record_trial(j, rate)); });
}

Moments descents(std::uint64_t n, double q) {
  if (n == 1) return {0, 0};
  const auto places = static_cast<Wide>(n - 1);
  const InsertionCode code = insertion_code(q);
  const Wide descent = code.descent(2);
  // Two neighbouring descents have correlation -q / (1 + q + q^2), minus the chance of a peak.
  return rounded_moments(places * descent,
                         descent / (1.0L + q) * (places - 2 * (places - 1) * code.peak(2)));
}

Moments inversions(std::uint64_t n, double q) {
  const Wide rate = rate_of(q);
  return moments_of_sum(0, n, [rate](Wide j) { return truncated_geometric_cumulants(rate, j); });
}

Moments first(std::uint64_t n, double q) {
  const Cumulants above_one = truncated_geometric_cumulants(rate_of(q), static_cast<Wide>(n));
  return rounded_moments(1 + above_one.mean, above_one.variance);
}

}  // namespace foata::mallows
