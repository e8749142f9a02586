// The random words of a sample: a pure function of the seed, the sample's index and the word's.
//
// The layout is cuRAND's: key = seed, subsequence = sample, offset = purpose * 2^56 + word.
#pragma once

#include "foata/core/lanes.hpp"

namespace foata {

// Raised whenever a seed comes to give other samples.
inline constexpr int kStreamVersion = 1;

enum class Purpose : uint32_t {
  leading_bits,  // the high 32 bits of each uniform fraction
  trailing_bits  // its low 32 bits, fetched only when they could change a draw
};

// `SampleLow` is L::U32 when each lane has a sample of its own, and uint32_t when they share one.
template <class L, class SampleLow = uint32_t>
struct Stream {
  using Lanes = L;

  uint64_t seed;
  SampleLow sample_low;
  uint32_t sample_high;

  // The four words of block number 2^32 index_high + index. `index` may differ from lane to lane.
  template <class Index>
  FOATA_INLINE Words<typename L::U64> block(Purpose purpose, Index index,
                                            uint32_t index_high = 0) const {
    return L::philox(seed, index, static_cast<uint32_t>(purpose) << 22 | index_high, sample_low,
                     sample_high);
  }

  FOATA_INLINE Stream<typename L::Single> of_lane(uint32_t lane) const {
    return {seed, lane_of(sample_low, lane), sample_high};
  }
};

template <class L = Solo>
FOATA_INLINE Stream<L> stream_of(uint64_t seed, uint64_t sample) {
  return {seed, low(sample), high(sample)};
}

}  // namespace foata
