// The distances of a travelling-salesman instance, a row at a time.
//
// Random cities lie on a grid of side G = 2^20: city i is at the top 20 bits of words 2i and 2i +
// 1, and a distance is rounded to the nearest integer. A random weight is 1 plus the top 20 bits of
// a word, with a word for each pair i < j in row order. Cities count from 0.
#pragma once

#include "foata/core/hypotenuse.hpp"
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

// A CPU stores so many drawn words at once, and fewer only by way of a copy.
inline constexpr uint32_t kFillGranule = 2 * kMaxWidth;

// TSPLIB's EUC_2D, CEIL_2D and ATT.
enum class Rounding : uint32_t { nearest, up, pseudo_euclidean };

struct Metric {
  // Given ones start the tables.
  enum class Origin : uint32_t { random_points, random_weights, given_points, given_matrix };

  // Past this, computing a row again and again is as quick as fetching it from a matrix.
  static constexpr uint32_t kMostPointsInMatrix = 1024;
  // Random weights are drawn for so many cities at once, to write whole cache lines of each row.
  static constexpr uint32_t kBand = 16;

  uint32_t n = 0;
  Origin origin = Origin::random_points;
  Rounding rounding = Rounding::nearest;
  // Of random points, in a matrix. By default, where a whole row fits in registers.
  bool keeps_rows = n < kWordsReadFromTable;
  int city_bits = static_cast<int>(std::bit_width(stride() - 1));

  // The words of a row, which has at least one entry past the last city.
  constexpr uint32_t stride() const { return round_up(n + 1, kMaxWidth); }
  // The same for an array that vectors may read from any entry on.
  constexpr uint32_t pitch() const { return stride() + kMaxWidth; }

  // Random points are two rows, x and y. Given ones are four: the high and low words of each.
  constexpr uint32_t point_rows() const { return origin == Origin::given_points ? 4 : 2; }
  constexpr bool has_own_matrix() const {
    return origin == Origin::random_weights || (origin == Origin::random_points && keeps_rows);
  }
  constexpr bool has_matrix() const { return has_own_matrix() || origin == Origin::given_matrix; }

  // The word of the pair (city, city + 1).
  constexpr uint32_t first_pair(uint32_t city) const { return city * (2 * n - city - 1) / 2; }

  constexpr uint32_t steps_to_draw() const {
    return (origin == Origin::random_points) + (has_own_matrix() ? n : 0);
  }
  // Before the matrix: a band's words with margins, or else a buffer of two rows and the points.
  constexpr uint32_t spare_words() const {
    if (origin != Origin::random_weights) return 4 * stride();
    return round_up(first_pair(n < kBand ? n : kBand) + 3, kFillGranule) + 2 * kMaxWidth;
  }
  constexpr uint64_t workspace_words() const {
    return spare_words() + uint64_t{stride()} * (has_own_matrix() ? n : 0);
  }
};

// Lane by lane, the words [4 first_block, 4 first_block + count) of `make`, which maps a block's
// index to its four results. `out` has room for a multiple of kFillGranule.
template <class L, class Make>
FOATA_INLINE void fill_by_blocks(uint32_t first_block, uint32_t count, uint32_t* out, Make make) {
  count = round_up(count, min(kFillGranule, 4 * L::kWidth));
  FOATA_NO_UNROLL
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
  const int city_bits;
  // The rows of points that a tour keeps in its own order. With a matrix it needs none.
  const uint32_t sorted_rows;

  FOATA_INLINE Distances(const Metric& metric, const Context<L>& context)
      : n(metric.n),
        pitch(metric.pitch()),
        city_bits(metric.city_bits),
        sorted_rows(metric.has_matrix() ? 0 : metric.point_rows()),
        metric_(metric),
        stride_(metric.stride()),
        buffer_(context.workspace),
        points_(metric.origin == Origin::given_points ? context.tables : own_points()),
        matrix_(metric.origin == Origin::given_matrix ? context.tables : own_row(0)) {}

  // Takes one of the Metric's steps_to_draw().
  FOATA_INLINE void draw(const Stream<L>& stream, uint32_t step) const {
    if (metric_.origin == Origin::random_weights) {
      if (step % Metric::kBand == 0) draw_weights(stream, step, min(n, step + Metric::kBand));
    } else if (step == 0) {
      draw_points(stream);
    } else {
      compute_row(step - 1, own_row(step - 1));
    }
    L::sync();
  }

  // By city; good until the next call.
  FOATA_INLINE const uint32_t* row(uint32_t city) const {
    if (sorted_rows == 0) return matrix_row(city);
    L::sync();
    compute_row(city, buffer_);
    L::sync();
    return buffer_;
  }

  // `sorted` has rows of the pitch, like the Metric's points, with a city at each position.
  FOATA_INLINE void copy_point(uint32_t city, uint32_t* sorted, uint32_t position) const {
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < sorted_rows; ++k)
      sorted[k * pitch + position] = points_[k * stride_ + city];
  }

  // From each of N consecutive cities of `order` to its first n + 2, of which the last may be n.
  template <std::size_t N>
  FOATA_INLINE void rows_in_order(const uint32_t* order, const uint32_t* sorted, uint32_t position,
                                  uint32_t* out) const {
    if (sorted_rows > 0) {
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
      rearrange(L{}, rows, round_up(n + 1, kTableGranule), order, n + 2, outs);
    }
    L::sync();
  }

  // If the Metric has a matrix.
  FOATA_INLINE const uint32_t* matrix_row(uint32_t city) const {
    return matrix_ + widen(city) * stride_;
  }

  // For two different cities.
  FOATA_INLINE uint32_t between(uint32_t one, uint32_t other) const {
    if (sorted_rows == 0) return matrix_row(one)[other];
    if (metric_.origin == Origin::random_points) {
      return rounded_hypotenuse(points_[one] - points_[other],
                                points_[stride_ + one] - points_[stride_ + other]);
    }
    return rounded(coordinate(0, one) - coordinate(0, other),
                   coordinate(1, one) - coordinate(1, other));
  }

 private:
  FOATA_INLINE uint32_t* own_points() const { return buffer_ + 2 * stride_; }
  FOATA_INLINE uint32_t* own_row(uint32_t city) const {
    return buffer_ + metric_.spare_words() + widen(city) * stride_;
  }

  template <class Lanes>
  static FOATA_INLINE auto reals_at(const uint32_t* high_words, uint32_t stride) {
    return real_from_bits(widen(Lanes::load(high_words)) << 32 |
                          widen(Lanes::load(high_words + stride)));
  }
  FOATA_INLINE double coordinate(uint32_t axis, uint32_t city) const {
    return reals_at<Solo>(points_ + 2 * axis * stride_ + city, stride_);
  }

  template <class Real>
  FOATA_INLINE auto rounded(Real dx, Real dy) const {
    Real square = dx * dx + dy * dy;
    if (metric_.rounding == Rounding::nearest) return low(to_integer(floor(sqrt(square) + 0.5)));
    if (metric_.rounding == Rounding::pseudo_euclidean) square = square / 10.0;
    return low(to_integer(-floor(-sqrt(square))));
  }

  // To `count` points, whose cities come from cities_at(the first lane's index).
  template <class CitiesAt>
  FOATA_INLINE void compute_row(uint32_t city, const uint32_t* points, uint32_t stride,
                                uint32_t count, uint32_t* out, CitiesAt cities_at) const {
    const auto fill = [&](auto distances_at) {
      FOATA_NO_UNROLL
      for (std::size_t first = 0; first < count; first += L::kWidth) {
        U32 other = cities_at(low(first));
        U32 distance = distances_at(points + first);
        L::store(out + first, select(either(other == city, n - 1 < other), U32(kFar), distance));
      }
    };
    if (metric_.origin == Origin::random_points) {
      fill([&, x = points_[city], y = points_[stride_ + city]](const uint32_t* xs) {
        return rounded_hypotenuse(L::load(xs) - x, L::load(xs + stride) - y);
      });
    } else {
      fill([&, x = coordinate(0, city), y = coordinate(1, city)](const uint32_t* xs) {
        return rounded(reals_at<L>(xs, stride) - x, reals_at<L>(xs + 2 * stride, stride) - y);
      });
    }
  }
  FOATA_INLINE void compute_row(uint32_t city, uint32_t* out) const {
    compute_row(city, points_, stride_, n + 1, out,
                [](uint32_t first) { return L::lane() + first; });
  }

  FOATA_INLINE void draw_words(const Stream<L>& stream, uint32_t first_block, uint32_t count,
                               uint32_t* out) const {
    fill_by_blocks<L>(first_block, count, out, [&](U32 index) {
      auto block = stream.block(Purpose::leading_bits, index);
      return std::array<U32, 4>{low(block[0]) >> kSpareBits, low(block[1]) >> kSpareBits,
                                low(block[2]) >> kSpareBits, low(block[3]) >> kSpareBits};
    });
  }

  FOATA_INLINE void draw_points(const Stream<L>& stream) const {
    draw_words(stream, 0, 2 * n, buffer_);
    L::for_each(0, 2 * n, [&](uint32_t word) {
      own_points()[word % 2 * stride_ + word / 2] = buffer_[word];
    });
  }

  // Those of the pairs whose lower city is in [begin, end).
  FOATA_INLINE void draw_weights(const Stream<L>& stream, uint32_t begin, uint32_t end) const {
    const uint32_t skipped = metric_.first_pair(begin) / 4 * 4;
    draw_words(stream, skipped / 4, metric_.first_pair(end) - skipped, buffer_ + kMaxWidth);
    const uint32_t* words = buffer_ + kMaxWidth + metric_.first_pair(begin) % 4;
    uint32_t* matrix = own_row(0);
    L::for_each(begin + 1, n, [&](uint32_t other) {
      uint32_t* row = matrix + widen(other) * stride_;
      uint32_t word = other - begin - 1;
      const uint32_t stop = min(other, end);
      FOATA_NO_UNROLL
      for (uint32_t city = begin; city < stop; word += n - 2 - city++) row[city] = words[word] + 1;
    });
    L::sync();
    FOATA_NO_UNROLL
    for (uint32_t city = begin; city < end; words += n - 1 - city++) {
      uint32_t* row = matrix + widen(city) * stride_;
      FOATA_NO_UNROLL
      for (uint32_t first = city / L::kWidth * L::kWidth; first < stride_; first += L::kWidth) {
        U32 other = L::lane() + first;
        U32 weight = select(both(city < other, other < n), L::load(words + first - city - 1) + 1U,
                            U32(kFar));
        L::store(row + first, select(other < city, L::load(row + first), weight));
      }
    }
  }

  Metric metric_;
  uint32_t stride_;
  uint32_t* buffer_;
  const uint32_t* points_;
  const uint32_t* matrix_;
};

}  // namespace foata::tsp
