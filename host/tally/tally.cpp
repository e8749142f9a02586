#include "host/tally/tally.hpp"

namespace foata {
namespace {

// Columns come by value, so that writing to the cells cannot seem to change them.
void tally_column(Column column, const uint64_t* values, uint64_t samples, uint64_t* cells) {
  uint64_t* bins = cells + column.bin_cell;
  uint64_t largest = cells[column.extreme_cell];
  uint64_t least = ~cells[column.extreme_cell + 1];
  const uint64_t unit_bins = column.has_unit_bins() ? column.bins : 0;
  for (uint64_t s = 0; s < samples; ++s) {
    const uint64_t value = values[s];
    if (value - column.first < unit_bins) [[likely]] {
      ++bins[value - column.first + 1];
      continue;
    }
    const uint32_t bin = column.bin_of(value);
    ++bins[bin];
    if (!column.needs_powers(bin)) continue;
    largest = max(largest, column.rank_of(value));
    least = min(least, column.rank_of(value));
    const Term term = column.term_of(value);
    const auto add = [digits = cells + column.digit_cell + term.slot() * kPowerDigits](
                         uint32_t k, uint32_t digit) { digits[k] += digit; };
    if (!column.is_real && high(value) == 0) {
      for_each_power_digit<1>(value, add);
    } else {
      for_each_power_digit<2>(term.magnitude, add);
    }
  }
  cells[column.extreme_cell] = largest;
  cells[column.extreme_cell + 1] = ~least;
}

void tally_products(Column x, Column y, const uint64_t* xs, const uint64_t* ys, uint64_t samples,
                    uint64_t* cells) {
  if (x.is_real || y.is_real) {
    for (uint64_t s = 0; s < samples; ++s) {
      const Term one = x.term_of(xs[s]);
      const Term other = y.term_of(ys[s]);
      uint64_t* digits = cells + slot_of_product(one, other) * kProductDigits;
      for_each_product_digit(one.magnitude, other.magnitude,
                             [&](uint32_t k, uint32_t digit) { digits[k] += digit; });
    }
    return;
  }
  // With a single slot, the sums stay in registers.
  std::array<uint64_t, kProductDigits> sums{};
  for (uint64_t s = 0; s < samples; ++s) {
    for_each_product_digit(xs[s], ys[s], [&](uint32_t k, uint32_t digit) { sums[k] += digit; });
  }
  for (uint32_t k = 0; k < kProductDigits; ++k) cells[k] += sums[k];
}

}  // namespace

void tally_values(const TallyLayout& layout, const uint64_t* values, uint64_t stride,
                  uint64_t samples, uint64_t* cells) {
  for (uint64_t c = 0; c < layout.columns.size(); ++c) {
    tally_column(layout.columns[c], values + c * stride, samples, cells);
  }
  for (const auto& [x, y, cell] : layout.pairs) {
    tally_products(layout.columns[x], layout.columns[y], values + x * stride, values + y * stride,
                   samples, cells + cell);
  }
}

}  // namespace foata
