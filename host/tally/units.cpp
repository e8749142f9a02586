#include "host/tally/units.hpp"

#include <algorithm>
#include <memory>

namespace foata {
namespace {

constexpr uint32_t kTileUnits = 512;

// A factor over a run of units. Samples that are cheap enough for these sums to matter have small
// values, so those get a quicker way.
struct Tile {
  uint64_t bound;  // on the words
  std::array<uint32_t, kTileUnits> small;
  std::array<uint64_t, kTileUnits> words;  // filled only when they are needed
  bool has_words;
};

template <uint32_t kUnit>
uint64_t fill_small(const uint64_t* values, uint32_t units, uint32_t* small) {
  uint64_t bits = 0;
#pragma omp simd reduction(| : bits)
  for (std::size_t u = 0; u < units; ++u) {
    uint64_t sum = 0;
    FOATA_UNROLL
    for (std::size_t k = 0; k < kUnit; ++k) {
      sum += values[u * kUnit + k];
      bits |= values[u * kUnit + k];
    }
    small[u] = low(sum);
  }
  return high(bits) == 0 ? bits * kUnit : kUnfinished;
}

class TileSums {
 public:
  TileSums(const UnitLayout& layout, uint64_t stride)
      : layout_(layout),
        stride_(stride),
        tiles_(std::make_unique_for_overwrite<Tile[]>(layout.factors.size())) {}

  void add(const uint64_t* values, uint32_t first_sample, uint32_t units, uint64_t* cells) {
    values_ = values;
    units_ = units;
    for (std::size_t k = 0; k < layout_.factors.size(); ++k) fill(layout_.factors[k], tiles_[k]);
    find_strata(first_sample);
    for (const UnitProduct& product : layout_.products) {
      const Tile& x = tile_of(product.x);
      const Tile& y = tile_of(product.y);
      if (high(x.bound | y.bound) == 0 && high(x.bound * y.bound) == 0) {
        add_single_digits(x.small.data(), y.small.data(), cells + product.cell);
      } else {
        add_digits(product, cells + product.cell);
      }
    }
  }

 private:
  Tile& tile_of(Factor factor) {
    const auto& factors = layout_.factors;
    return tiles_[static_cast<std::size_t>(std::ranges::find(factors, factor) - factors.begin())];
  }

  void fill(Factor factor, Tile& tile) const {
    tile.has_words = false;
    tile.bound = kUnfinished;
    if (factor.kind == Factor::Kind::one) {
      tile.small.fill(1);
      tile.bound = 1;
    } else if (factor.kind == Factor::Kind::integer) {
      const auto fill_units = layout_.unit == 1   ? fill_small<1>
                              : layout_.unit == 2 ? fill_small<2>
                                                  : fill_small<kMostStrata>;
      tile.bound = fill_units(values_ + factor.column * stride_, units_, tile.small.data());
    }
  }

  const uint64_t* words_of(Factor factor) {
    Tile& tile = tile_of(factor);
    const uint64_t* values = values_ + factor.column * stride_;
    for (uint32_t u = 0; !tile.has_words && u < units_; ++u)
      tile.words[u] = factor.of_unit(values + u * layout_.unit, layout_.unit);
    tile.has_words = true;
    return tile.words.data();
  }

  void find_strata(uint32_t first_sample) {
    const Strata strata = layout_.strata;
    const uint32_t cells = layout_.stratum_cells;
    const uint64_t* values = values_ + strata.column * stride_;
    for (uint32_t u = 0, end = strata.count > 1 ? units_ : 0; u < end; ++u) {
      starts_[u] =
          cells * (strata.by_value ? strata.class_of(values[u]) : strata.in_turn(first_sample + u));
    }
  }

  void add_single_digits(const uint32_t* x, const uint32_t* y, uint64_t* cell) const {
    const std::size_t units = units_;
    if (layout_.strata.count > 1) {
      for (std::size_t u = 0; u < units; ++u) cell[starts_[u]] += x[u] * y[u];
      return;
    }
    uint64_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t u = 0; u < units; ++u) sum += widen(x[u]) * y[u];
    *cell += sum;
  }

  void add_digits(const UnitProduct& product, uint64_t* cells) {
    const Column x = product.x.format();
    const Column y = product.y.format();
    const uint64_t* xs = words_of(product.x);
    const uint64_t* ys = words_of(product.y);
    for (uint32_t u = 0; u < units_; ++u) {
      const Term one = x.term_of(xs[u]);
      const Term other = y.term_of(ys[u]);
      uint64_t* digits = cells + starts_[u] + slot_of_product(one, other) * kProductDigits;
      for_each_product_digit(one.magnitude, other.magnitude,
                             [&](uint32_t k, uint32_t digit) { digits[k] += digit; });
    }
  }

  const UnitLayout& layout_;
  uint64_t stride_;
  std::unique_ptr<Tile[]> tiles_;  // by factor
  const uint64_t* values_ = nullptr;
  uint32_t units_ = 0;
  std::array<uint32_t, kTileUnits> starts_{};  // of the cells of each unit's stratum
};

}  // namespace

void UnitLayout::include(const std::vector<Factor>& together) {
  std::vector<Factor> all{Factor{}};
  all.insert(all.end(), together.begin(), together.end());
  for (const Factor x : all) {
    if (std::ranges::count(factors, x) == 0) factors.push_back(x);
    for (const Factor y : all) {
      if (find(x, y) != nullptr) continue;
      products.push_back({x, y, stratum_cells});
      stratum_cells += products.back().slots() * kProductDigits;
    }
  }
}

const UnitProduct* UnitLayout::find(Factor x, Factor y) const {
  const auto found = std::ranges::find_if(products, [&](const UnitProduct& product) {
    return (product.x == x && product.y == y) || (product.x == y && product.y == x);
  });
  return found == products.end() ? nullptr : &*found;
}

void tally_units(const UnitLayout& layout, const uint64_t* values, uint64_t stride, uint64_t first,
                 uint64_t samples, uint64_t* counts) {
  TileSums sums(layout, stride);
  const uint64_t tile_samples = widen(kTileUnits) * layout.unit;
  for (uint64_t s = 0; s < samples; s += tile_samples) {
    sums.add(values + s, low(first + s), low(min(tile_samples, samples - s) / layout.unit),
             counts + layout.first_count);
  }
}

}  // namespace foata
