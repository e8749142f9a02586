// The statistics of a row of tables, taken from left to right.
#pragma once

#include "foata/core/reals.hpp"
#include "foata/core/sampler.hpp"

namespace foata {

constexpr double pairs_among(double n) { return n * (n - 1) / 2; }

struct TableSummary {
  static constexpr uint32_t kValues = 8;

  uint32_t customers = 0;
  uint32_t tables = 0;
  uint32_t largest = 0;
  uint32_t singletons = 0;
  uint32_t leftmost = 0;
  uint32_t rightmost = 0;
  uint64_t pairs = 0;  // of customers who share a table
  double lean = 0;     // each such pair's customers to the right, less those to the left

  // The whole row has n customers.
  FOATA_INLINE void add(uint32_t size, uint32_t n) {
    const uint64_t own_pairs = mul_low(size, size - 1) / 2;
    lean += static_cast<double>(own_pairs) * (n - size - 2.0 * customers);
    pairs += own_pairs;
    customers += size;
    largest = max(largest, size);
    singletons += size == 1;
    leftmost = select(tables++ == 0, size, leftmost);
    rightmost = size;
  }

  FOATA_INLINE double skew() const {
    const double n = customers;
    return lean / max(n * (n - 1) * (n - 2) / 6, 1.0);
  }

  // The largest table comes twice, as a size and as a share.
  FOATA_INLINE Values<uint64_t, kValues> values() const {
    return {tables, largest, largest, singletons, pairs, leftmost, rightmost, bits_of(skew())};
  }
};

}  // namespace foata
