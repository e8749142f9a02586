// The distances of a travelling-salesman instance, a row at a time.
//
// Random cities lie on a grid of side G = 2^20: city i is at the top 20 bits of words 2i and 2i +
// 1, and a distance is rounded to the nearest integer. A random weight is 1 plus the top 20 bits of
// a word, with a word for each pair i < j in row order. Cities count from 0.
#pragma once

#include "foata/core/reals.hpp"
#include "foata/core/rearrange.hpp"
#include "foata/core/sampler.hpp"

namespace foata::tsp {

inline constexpr int kSpareBits = 12;
inline constexpr uint32_t kGrid = 1U << (32 - kSpareBits);

// Small enough for three distances, or a distance and two penalties, to add up in 32 bits.
inline constexpr uint32_t kLongestEdge = 500'000'000;
// In a row, the entry of the city itself and those past the last city. No move can gain by it.
inline constexpr uint32_t kFar = 1U << 30;

// TSPLIB's EUC_2D, CEIL_2D and ATT.
enum class Rounding : uint32_t { nearest, up, pseudo_euclidean };

struct Metric {
  // Given ones start the tables. Points are four rows: the high and low words of x, then of y.
  enum class Origin : uint32_t { random_points, random_weights, given_points, given_matrix };

  // Past this, computing a row is about as quick as fetching it from a matrix.
  static constexpr uint32_t kMostPointsInMatrix = 1024;

  uint32_t n = 0;
  Origin origin = Origin::random_points;
  Rounding rounding = Rounding::nearest;

  // The words of a row, which has at least one entry past the last city.
  constexpr uint32_t stride() const { return round_up(n + 1, kMaxWidth); }
  // The same for an array that vectors may read from any entry on.
  constexpr uint32_t pitch() const { return stride() + kMaxWidth; }

  // Whether a row in a tour's order is quicker computed, from points in that order, than gathered.
  constexpr bool sorts_points() const {
    return n >= 256 && (origin == Origin::random_points || origin == Origin::given_points);
  }
  constexpr bool has_own_matrix() const {
    return origin == Origin::random_weights ||
           (origin == Origin::random_points && n <= kMostPointsInMatrix);
  }
  constexpr uint32_t steps_to_draw() const {
    return (origin == Origin::random_points) + (has_own_matrix() ? n : 0);
  }
  constexpr uint64_t workspace_words() const {
    return uint64_t{stride()} * (6 + (has_own_matrix() ? n : 0));
  }
};

// Lane by lane, the words [4 first_block, 4 first_block + count) of `make`, which maps a block's
// index to its four results.
template <class L, class Make>
FOATA_INLINE void fill_by_blocks(uint32_t first_block, uint32_t count, uint32_t* out, Make make) {
  for (uint32_t word = 0; word < count; word += 4 * L::kWidth) {
    L::store_interleaved(out + word, make(L::lane() + (first_block + word / 4)), count - word);
  }
  L::sync();
}

// A sample's view of its distances.
template <class L>
class Distances {
  using U32 = typename L::U32;
  using Origin = Metric::Origin;

 public:
  const uint32_t n;
  const uint32_t pitch;
  const bool sorts_points;

  FOATA_INLINE Distances(const Metric& metric, const Context<L>& context)
      : n(metric.n),
        pitch(metric.pitch()),
        sorts_points(metric.sorts_points()),
        stride_(metric.stride()),
        origin_(metric.origin),
        rounding_(metric.rounding),
        has_matrix_(metric.has_own_matrix() || origin_ == Origin::given_matrix),
        buffer_(context.workspace),
        points_(origin_ == Origin::given_points ? context.tables : own_points()),
        matrix_(origin_ == Origin::given_matrix ? context.tables : own_row(0)) {}

  // Takes one of the Metric's steps_to_draw().
  FOATA_INLINE void draw(const Stream<L>& stream, uint32_t step) const {
    if (origin_ == Origin::random_weights) {
      draw_weights(stream, step);
    } else if (step == 0) {
      draw_points(stream);
    } else {
      compute_row(step - 1, own_row(step - 1));
    }
    L::sync();
  }

  // By city; good until the next call.
  FOATA_INLINE const uint32_t* row(uint32_t city) const {
    if (has_matrix_) return matrix_row(city);
    L::sync();
    compute_row(city, buffer_);
    L::sync();
    return buffer_;
  }

  // Under sorts_points: four rows of the pitch, like the Metric's, with a city at each position.
  FOATA_INLINE void copy_point(uint32_t city, uint32_t* sorted, uint32_t position) const {
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) sorted[k * pitch + position] = points_[k * stride_ + city];
  }

  // From each of N consecutive cities of `order` to its first n + 2, of which the last may be n.
  template <std::size_t N>
  FOATA_INLINE void rows_in_order(const uint32_t* order, const uint32_t* sorted, uint32_t position,
                                  uint32_t* out) const {
    if (sorts_points) {
      FOATA_NO_UNROLL
      for (uint32_t k = 0; k < N; ++k) {
        compute_row(order[position + k], sorted, pitch, n + 2, out + k * pitch,
                    [&](uint32_t first) { return L::load(order + first); });
      }
    } else {
      std::array<const uint32_t*, N> rows;
      std::array<uint32_t*, N> outs;
      FOATA_UNROLL
      for (uint32_t k = 0; k < N; ++k) {
        rows[k] = matrix_row(order[position + k]);
        outs[k] = out + k * pitch;
      }
      rearrange(L{}, rows, row_size(), order, n + 2, outs);
    }
    L::sync();
  }

  // There is a matrix at least wherever points are not sorted.
  FOATA_INLINE const uint32_t* matrix_row(uint32_t city) const {
    return matrix_ + widen(city) * stride_;
  }

  // For look_up.
  FOATA_INLINE uint32_t row_size() const {
    return (n + kTableGranule) / kTableGranule * kTableGranule;
  }

  // For two different cities.
  FOATA_INLINE uint32_t between(uint32_t one, uint32_t other) const {
    if (has_matrix_) return matrix_row(one)[other];
    return rounded(coordinate(0, one) - coordinate(0, other),
                   coordinate(1, one) - coordinate(1, other));
  }

 private:
  FOATA_INLINE uint32_t* own_points() const { return buffer_ + 2 * stride_; }
  FOATA_INLINE uint32_t* own_row(uint32_t city) const {
    return buffer_ + widen(6 + city) * stride_;
  }

  template <class Lanes>
  static FOATA_INLINE auto reals_at(const uint32_t* high_words, uint32_t stride) {
    return real_from_bits(widen(Lanes::load(high_words)) << 32 |
                          widen(Lanes::load(high_words + stride)));
  }
  FOATA_INLINE double coordinate(uint32_t axis, uint32_t city) const {
    return reals_at<Solo>(points_ + 2 * axis * stride_ + city, stride_);
  }

  // On the grid this is exact: a root is never within its rounding error of a half.
  template <class Real>
  FOATA_INLINE auto rounded(Real dx, Real dy) const {
    Real square = dx * dx + dy * dy;
    if (rounding_ == Rounding::nearest) return low(to_integer(floor(sqrt(square) + 0.5)));
    if (rounding_ == Rounding::pseudo_euclidean) square = square / 10.0;
    return low(to_integer(-floor(-sqrt(square))));
  }

  // To `count` points, whose cities come from cities_at(the first lane's index).
  template <class CitiesAt>
  FOATA_INLINE void compute_row(uint32_t city, const uint32_t* points, uint32_t stride,
                                uint32_t count, uint32_t* out, CitiesAt cities_at) const {
    const double x = coordinate(0, city);
    const double y = coordinate(1, city);
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first < count; first += L::kWidth) {
      U32 other = cities_at(first);
      U32 distance = rounded(reals_at<L>(points + first, stride) - x,
                             reals_at<L>(points + 2 * stride + first, stride) - y);
      L::store(out + first, select(either(other == city, n - 1 < other), U32(kFar), distance));
    }
  }
  FOATA_INLINE void compute_row(uint32_t city, uint32_t* out) const {
    compute_row(city, points_, stride_, n + 1, out,
                [](uint32_t first) { return L::lane() + first; });
  }

  FOATA_INLINE void fill_buffer(const Stream<L>& stream, uint32_t first_block,
                                uint32_t count) const {
    fill_by_blocks<L>(first_block, count, buffer_, [&](U32 index) {
      auto block = stream.block(Purpose::leading_bits, index);
      return std::array<U32, 4>{low(block[0]) >> kSpareBits, low(block[1]) >> kSpareBits,
                                low(block[2]) >> kSpareBits, low(block[3]) >> kSpareBits};
    });
  }

  FOATA_INLINE void draw_points(const Stream<L>& stream) const {
    fill_buffer(stream, 0, 2 * n);
    // The low word of so short a number is 0 already.
    L::for_each(0, 2 * n, [&](uint32_t word) {
      own_points()[word % 2 * 2 * stride_ + word / 2] =
          high(bits_of(static_cast<double>(buffer_[word])));
    });
  }

  // Those of the pairs whose lower city is this one.
  FOATA_INLINE void draw_weights(const Stream<L>& stream, uint32_t city) const {
    const uint32_t first_word = low(widen(city) * (2 * n - city - 1) / 2);
    fill_buffer(stream, first_word / 4, first_word % 4 + n - city - 1);
    uint32_t* own = own_row(city);
    L::for_each(city + 1, n, [&](uint32_t other) {
      own_row(other)[city] = own[other] = buffer_[first_word % 4 + other - city - 1] + 1;
    });
    L::for_each(n, stride_, [&](uint32_t other) { own[other] = kFar; });
    L::for_each(city, city + 1, [&](uint32_t other) { own[other] = kFar; });
  }

  uint32_t stride_;
  Origin origin_;
  Rounding rounding_;
  bool has_matrix_;
  uint32_t* buffer_;
  const uint32_t* points_;
  const uint32_t* matrix_;
};

}  // namespace foata::tsp
