#include "host/tally/tally.hpp"

#include <utility>

#include "host/tally/vector_tally.hpp"

namespace foata {
namespace {

// Gathers the magnitudes of each slot, so that vectors can sum their powers.
class PowerQueues {
 public:
  PowerQueues(uint64_t* digits, PowerSummer by_vector) : digits_(digits), by_vector_(by_vector) {}

  FOATA_INLINE void add(const Term& term) {
    Queue& queue = queues_[term.slot() % kQueues];
    if (queue.slot != term.slot() || queue.size == kLength) [[unlikely]] {
      flush(queue);
      queue.slot = term.slot();
    }
    queue.magnitudes[queue.size++] = term.magnitude;
  }

  void flush() {
    for (Queue& queue : queues_) flush(queue);
  }

 private:
  static constexpr uint32_t kQueues = 8;
  static constexpr uint32_t kLength = 512;

  struct Queue {
    uint32_t slot = 0;
    uint32_t size = 0;
    std::array<uint64_t, kLength> magnitudes;
  };

  void flush(Queue& queue) {
    if (queue.size == 0) return;
    const uint32_t size = std::exchange(queue.size, 0);
    uint64_t* digits = digits_ + queue.slot * kPowerDigits;
    const auto add = [digits](uint32_t k, uint32_t digit) { digits[k] += digit; };
    uint32_t done = by_vector_ == nullptr ? 0 : by_vector_(queue.magnitudes.data(), size, digits);
    for (; done < size; ++done) {
      const uint64_t magnitude = queue.magnitudes[done];
      high(magnitude) == 0 ? for_each_power_digit<1>(magnitude, add)
                           : for_each_power_digit<2>(magnitude, add);
    }
  }

  uint64_t* digits_;
  PowerSummer by_vector_;
  std::array<Queue, kQueues> queues_;
};

// Columns come by value, so that writing to the cells cannot seem to change them.
template <Binning kBinning, bool kIsReal>
void tally_column(Column column, const uint64_t* values, uint64_t samples, uint64_t* cells,
                  PowerSummer by_vector) {
  column.binning = kBinning;
  column.is_real = kIsReal;
  uint64_t* bins = cells + column.bin_cell;
  uint64_t largest = cells[column.extreme_cell];
  uint64_t least = ~cells[column.extreme_cell + 1];
  const uint64_t unit_bins = column.has_unit_bins() ? column.bins : 0;
  PowerQueues powers(cells + column.digit_cell, by_vector);
  for (uint64_t s = 0; s < samples; ++s) {
    for (; s < samples && values[s] - column.first < unit_bins; ++s) {
      ++bins[values[s] - column.first + 1];
    }
    if (s == samples) break;
    const uint64_t value = values[s];
    const uint32_t bin = column.bin_of(value);
    ++bins[bin];
    if (!column.needs_powers(bin)) continue;
    largest = max(largest, column.rank_of(value));
    least = min(least, column.rank_of(value));
    powers.add(column.term_of(value));
  }
  powers.flush();
  cells[column.extreme_cell] = largest;
  cells[column.extreme_cell + 1] = ~least;
}

auto loop_for(const Column& column) {
  if (column.binning == Binning::integer) return tally_column<Binning::integer, false>;
  if (column.binning == Binning::linear) return tally_column<Binning::linear, true>;
  return column.is_real ? tally_column<Binning::logarithmic, true>
                        : tally_column<Binning::logarithmic, false>;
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
                  uint64_t samples, uint64_t* cells, PowerSummer by_vector) {
  for (uint64_t c = 0; c < layout.columns.size(); ++c) {
    const Column& column = layout.columns[c];
    loop_for(column)(column, values + c * stride, samples, cells, by_vector);
  }
  for (const auto& [x, y, cell] : layout.pairs) {
    tally_products(layout.columns[x], layout.columns[y], values + x * stride, values + y * stride,
                   samples, cells + cell);
  }
}

void tally_values(const TallyLayout& layout, const uint64_t* values, uint64_t stride,
                  uint64_t samples, uint64_t* cells) {
  tally_values(layout, values, stride, samples, cells, nullptr);
}

}  // namespace foata
