#include "host/tally/tally.hpp"

namespace foata {
namespace {

void add_powers(const Column& column, uint64_t value, uint64_t* cells) {
  uint64_t* extremes = cells + column.extreme_cell;
  extremes[0] = max(extremes[0], value);
  extremes[1] = max(extremes[1], ~value);
  const auto add = [digits = cells + column.digit_cell](uint32_t k, uint32_t digit) {
    digits[k] += digit;
  };
  if (high(value) == 0) {
    for_each_power_digit<1>(value, add);
  } else {
    for_each_power_digit<2>(value, add);
  }
}

// The column comes by value, so that writing to the cells cannot seem to change it.
void tally_column(Column column, const uint64_t* values, uint64_t samples, uint64_t* cells) {
  uint64_t* bins = cells + column.bin_cell;
  const uint64_t unit_bins = column.shift == 0 ? column.bins : 0;
  for (uint64_t s = 0; s < samples; ++s) {
    const uint64_t value = values[s];
    if (value - column.first < unit_bins) [[likely]] {
      ++bins[value - column.first + 1];
      continue;
    }
    const uint32_t bin = column.bin_of(value);
    ++bins[bin];
    if (column.needs_powers(bin)) add_powers(column, value, cells);
  }
}

void tally_products(const uint64_t* x, const uint64_t* y, uint64_t samples, uint64_t* cells) {
  std::array<uint64_t, kProductDigits> sums{};
  for (uint64_t s = 0; s < samples; ++s) {
    for_each_product_digit(x[s], y[s], [&](uint32_t k, uint32_t digit) { sums[k] += digit; });
  }
  for (uint32_t k = 0; k < kProductDigits; ++k) cells[k] += sums[k];
}

}  // namespace

void tally_values(const TallyLayout& layout, const uint64_t* values, uint64_t stride,
                  uint64_t samples, uint64_t* cells) {
  uint64_t* products = cells + layout.product_cell;
  for (uint64_t c = 0; c < layout.columns.size(); ++c) {
    tally_column(layout.columns[c], values + c * stride, samples, cells);
    for (uint64_t earlier = 0; layout.pairs > 0 && earlier < c; ++earlier) {
      tally_products(values + earlier * stride, values + c * stride, samples, products);
      products += kProductDigits;
    }
  }
}

}  // namespace foata
