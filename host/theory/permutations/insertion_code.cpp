#include "host/theory/permutations/insertion_code.hpp"

namespace foata {

double mean_insertion_sort_comparisons(std::uint64_t n, const InsertionCode& code) {
  return static_cast<double>(smooth_sum(n - 1, [&](Wide earlier) {
    return code.mean_entry(earlier + 1) + 1 - code.new_minimum(earlier + 1);
  }));
}

double mean_major_index(std::uint64_t n, const InsertionCode& code) {
  return static_cast<double>(smooth_sum(n - 1, [&](Wide i) { return i * code.descent(i + 1); }));
}

double mean_peaks(std::uint64_t n, const InsertionCode& code) {
  if (n < 3) return 0;
  return static_cast<double>(smooth_sum(n - 2, [&](Wide i) { return code.peak(i + 1); }));
}

}  // namespace foata
