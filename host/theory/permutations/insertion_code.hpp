// Exact means for any model whose insertion code c_j = #{i < j : sigma(i) > sigma(j)} has
// independent entries. Each is a sum over positions, taken in O(log n) time for every n >= 1.
#pragma once

#include <cstdint>

#include "host/theory/numerics.hpp"

namespace foata {

// Functions of the position j >= 2, real so that smooth_sum accepts them.
struct InsertionCode {
  WideFunction mean_entry;   // E c_j
  WideFunction record;       // P(c_j = 0)
  WideFunction new_minimum;  // P(c_j = j - 1)
  WideFunction descent;      // P(sigma(j - 1) > sigma(j))
  WideFunction peak;         // P(sigma(j - 1) < sigma(j) > sigma(j + 1))
};

// Entry j moves left until its neighbour is smaller or it is first.
double mean_insertion_sort_comparisons(std::uint64_t n, const InsertionCode& code);

// The sum of the positions i with sigma(i) > sigma(i + 1).
double mean_major_index(std::uint64_t n, const InsertionCode& code);

// Interior peaks: the ends never count.
double mean_peaks(std::uint64_t n, const InsertionCode& code);

}  // namespace foata
