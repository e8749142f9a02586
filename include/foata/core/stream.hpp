// The random words of a sample: a pure function of the seed, the sample's index and the word's.
//
// The layout is cuRAND's: key = seed, subsequence = sample, offset = purpose * 2^56 + word.
#pragma once

#include "foata/core/coupling.hpp"
#include "foata/core/lanes.hpp"

namespace foata {

// Raised whenever a seed comes to give other samples.
inline constexpr int kStreamVersion = 2;

enum class Purpose : uint32_t {
  leading_bits,  // the high 32 bits of each uniform fraction
  trailing_bits  // its low 32 bits, fetched only when they could change a draw
};

// For a model's further substreams, numbered from 0 to 253.
constexpr Purpose own_purpose(uint32_t number) { return static_cast<Purpose>(2 + number); }

// `SampleLow` is L::U32 when each lane has a sample of its own, and uint32_t when they share one.
template <class L, class SampleLow = uint32_t>
struct Stream {
  using Lanes = L;

  uint64_t seed;
  SampleLow sample_low;
  uint32_t sample_high;
  Coupling coupling{};

  // The four words of block number 2^32 index_high + index. `index` may differ from lane to lane.
  template <class Index>
  FOATA_INLINE Words<typename L::U64> block(Purpose purpose, Index index,
                                            uint32_t index_high = 0) const {
    auto words = L::philox(seed, index, static_cast<uint32_t>(purpose) << 22 | index_high,
                           sample_low & (0U - coupling.sharers()), sample_high);
    if (coupling.kind != Coupling::Kind::none) [[unlikely]] {
      if (coupling.kind == Coupling::Kind::antithetic) {
        complement_if_odd(words, sample_low);
      } else if (coupling.kind == Coupling::Kind::every_word) {
        deal_strata(words, sample_low);
      } else if (purpose == Purpose::leading_bits && index_high == 0) {
        set_stratum(words, sample_low, index + 0U, coupling);
      }
    }
    return words;
  }

  // For code that never runs under a coupling, and should not pay for asking.
  FOATA_INLINE Stream uncoupled() const { return {seed, sample_low, sample_high}; }

  FOATA_INLINE Stream<typename L::Single> of_lane(uint32_t lane) const {
    return {seed, lane_of(sample_low, lane), sample_high, coupling};
  }
};

template <class L = Solo>
FOATA_INLINE Stream<L> stream_of(uint64_t seed, uint64_t sample, Coupling coupling = {}) {
  return {seed, low(sample), high(sample), coupling};
}

}  // namespace foata
