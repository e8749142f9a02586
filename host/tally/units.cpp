#include "host/tally/units.hpp"

#include <algorithm>
#include <utility>

namespace foata {
namespace {

constexpr uint32_t kTileUnits = 512;

// A factor over a run of units. Samples that are cheap enough for these sums to matter mostly have
// small values, so those get a quicker way.
struct Tile {
  uint64_t bound;                          // on its values
  std::array<uint32_t, kTileUnits> small;  // then zeros, up to a multiple of kMostStrata
  bool has_terms;                          // they are filled only when needed
  std::array<Term, kTileUnits> terms;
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

FOATA_INLINE void fill_terms(Factor factor, const uint64_t* values, uint32_t unit, uint32_t units,
                             Term* terms) {
  for (std::size_t u = 0; u < units; ++u)
    terms[u] = factor.format().term_of(factor.of_unit(values + u * unit, unit));
}

class TileSums {
 public:
  TileSums(const UnitLayout& layout, uint64_t stride, std::vector<Tile>& tiles)
      : layout_(layout), stride_(stride), tiles_(tiles) {
    if (tiles_.size() < layout.factors.size()) tiles_.resize(layout.factors.size());
  }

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
      } else if (product.x == Factor{}) {
        add_terms(terms_of(product.y), cells + product.cell);
      } else {
        add_products(terms_of(product.x), terms_of(product.y), cells + product.cell);
      }
    }
  }

 private:
  Tile& tile_of(Factor factor) {
    const auto& factors = layout_.factors;
    return tiles_[static_cast<std::size_t>(std::ranges::find(factors, factor) - factors.begin())];
  }

  void fill(Factor factor, Tile& tile) const {
    tile.has_terms = false;
    tile.bound = kUnfinished;
    if (factor.kind == Factor::Kind::one) {
      std::fill_n(tile.small.data(), units_, 1);
      tile.bound = 1;
    } else if (factor.kind == Factor::Kind::integer) {
      const auto fill_units = layout_.unit == 1   ? fill_small<1>
                              : layout_.unit == 2 ? fill_small<2>
                                                  : fill_small<kMostStrata>;
      tile.bound = fill_units(values_ + factor.column * stride_, units_, tile.small.data());
    }
    std::fill(tile.small.data() + units_, tile.small.data() + round_up(units_, kMostStrata), 0);
  }

  const Term* terms_of(Factor factor) {
    Tile& tile = tile_of(factor);
    if (std::exchange(tile.has_terms, true)) return tile.terms.data();
    const uint64_t* values = values_ + factor.column * stride_;
    // Constants take the choices out of the commonest loops.
    constexpr Factor kReal{Factor::Kind::real};
    if (factor.kind == kReal.kind && layout_.unit == 1) {
      fill_terms(kReal, values, 1, units_, tile.terms.data());
    } else if (factor.kind == kReal.kind && layout_.unit == 2) {
      fill_terms(kReal, values, 2, units_, tile.terms.data());
    } else {
      fill_terms(factor, values, layout_.unit, units_, tile.terms.data());
    }
    return tile.terms.data();
  }

  void find_strata(uint32_t first_sample) {
    const Strata strata = layout_.strata;
    const uint32_t cells = layout_.stratum_cells;
    const uint64_t* values = values_ + strata.column * stride_;
    const uint32_t units = units_;
    if (strata.by_value) {
      for (uint32_t u = 0; u < units; ++u) starts_[u] = cells * strata.class_of(values[u]);
      return;
    }
#pragma omp simd
    for (uint32_t u = 0; u < kTileUnits; ++u) starts_[u] = cells * strata.in_turn(first_sample + u);
  }

  void add_single_digits(const uint32_t* x, const uint32_t* y, uint64_t* cell) const {
    const std::size_t units = units_;
    if (layout_.strata.by_value) {
#pragma GCC unroll 4
      for (std::size_t u = 0; u < units; ++u) cell[starts_[u]] += widen(x[u] * y[u]);
      return;
    }
    // Strata that are taken in turn repeat within this many units.
    std::array<uint64_t, kMostStrata> sums{};
    for (std::size_t u = 0; u < units; u += kMostStrata) {
      FOATA_UNROLL
      for (std::size_t k = 0; k < kMostStrata; ++k) sums[k] += widen(x[u + k]) * y[u + k];
    }
    for (std::size_t k = 0; k < kMostStrata; ++k) cell[starts_[k]] += sums[k];
  }

  void add_terms(const Term* terms, uint64_t* cells) const {
    for (std::size_t u = 0, units = units_; u < units; ++u) {
      const Term term = terms[u];
      uint64_t* digits = cells + starts_[u] + term.slot() * kProductDigits;
      digits[0] += low(term.magnitude);
      digits[1] += high(term.magnitude);
    }
  }

  void add_products(const Term* xs, const Term* ys, uint64_t* cells) const {
    for (std::size_t u = 0, units = units_; u < units; ++u) {
      uint64_t* digits = cells + starts_[u] + slot_of_product(xs[u], ys[u]) * kProductDigits;
      for_each_product_digit(xs[u].magnitude, ys[u].magnitude,
                             [&](uint32_t k, uint32_t digit) { digits[k] += digit; });
    }
  }

  const UnitLayout& layout_;
  uint64_t stride_;
  std::vector<Tile>& tiles_;  // by factor
  const uint64_t* values_ = nullptr;
  uint32_t units_ = 0;
  std::array<uint32_t, kTileUnits> starts_;  // of the cells of each unit's stratum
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
  thread_local std::vector<Tile> tiles;  // setting them up would cost more than a short chunk
  TileSums sums(layout, stride, tiles);
  const uint64_t tile_samples = widen(kTileUnits) * layout.unit;
  for (uint64_t s = 0; s < samples; s += tile_samples) {
    sums.add(values + s, low(first + s), low(min(tile_samples, samples - s) / layout.unit),
             counts + layout.first_count);
  }
}

}  // namespace foata
