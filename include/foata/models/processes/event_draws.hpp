// What chance decides about the events of a chain in continuous time: event t takes block t.
#pragma once

#include <algorithm>

#include "foata/core/draw_source.hpp"
#include "foata/core/elementary.hpp"

namespace foata {

inline constexpr Purpose kEventPurpose = own_purpose(0);

template <class L>
struct EventDraw {
  RealOf<L> uniform;  // its negative logarithm is the wait, at rate 1
  typename L::U64 fraction;

  explicit FOATA_INLINE EventDraw(Words<typename L::U64> words)
      : uniform(open_uniform(words[0], words[1])),
        fraction(words[2] << 32 | (words[3] & uint64_t{0xFFFFFFFF})) {}
};

// The generator needs several of the CPU's vectors in flight: three, or two with fewer registers.
template <class L>
struct GeneratorLanes;
template <template <uint32_t> class Vectors, uint32_t kCount>
struct GeneratorLanes<Vectors<kCount>> {
  using Lanes = Vectors<Vectors<1>::kWidth == 16 ? 3 : 2>;
};

// The draws of successive events, for the CPU's vectors. The generator, the logarithm and the jumps
// each need all the registers, and so take turns over a tile.
struct EventTile {
  static constexpr uint32_t kRow = 48;  // whole vectors of the generator
  static constexpr uint32_t kSize = 8 * kRow;

  // By event, and then by sample.
  alignas(64) std::array<uint64_t, kSize> exponentials;
  alignas(64) std::array<uint64_t, kSize> fractions;

  // How many to draw from `first` on. Tiles grow, so that a short trajectory leaves few draws
  // unused, and they do not cross a multiple of 2^32.
  template <uint32_t kSamples>
  static constexpr uint32_t events_for(uint64_t first, uint64_t end) {
    const uint64_t most = std::min<uint64_t>((first / 4 / kRow + 1) * kRow, kSize / kSamples);
    return static_cast<uint32_t>(std::min({most, end - first, (first | 0xFFFFFFFF) + 1 - first}));
  }
};

// At least so many events, from `first` on, of the stream's kSamples samples.
template <uint32_t kSamples, class L, class SampleLow>
FOATA_OUT_OF_LINE void draw_events(const Stream<L, SampleLow>& stream, uint64_t first,
                                   uint32_t events, EventTile& tile) {
  using Wide = typename GeneratorLanes<L>::Lanes;
  static_assert(EventTile::kRow % Wide::kWidth == 0);
  std::conditional_t<kSamples == 1, uint32_t, typename Wide::U32> samples;
  if constexpr (kSamples == 1) {
    samples = stream.sample_low;
  } else {
    for (auto& part : samples.parts) part = stream.sample_low.parts[0];
  }
  const auto draw = [&](Stream<Wide, decltype(samples)> source) {
    auto index = (Wide::lane() >> std::countr_zero(kSamples)) + low(first);
    FOATA_NO_UNROLL
    for (uint32_t at = 0; at < events * kSamples; at += Wide::kWidth) {
      EventDraw<Wide> drawn(source.block(kEventPurpose, index + at / kSamples, high(first)));
      bits_of(drawn.uniform).store(&tile.exponentials[at]);
      drawn.fraction.store(&tile.fractions[at]);
    }
  };
  if (stream.coupling.kind == Coupling::Kind::none) {
    draw({stream.seed, samples, stream.sample_high});
  } else {
    draw({stream.seed, samples, stream.sample_high, stream.coupling});
  }
  FOATA_NO_UNROLL
  for (uint32_t at = 0; at < events * kSamples; at += L::kWidth) {
    uint64_t* const row = &tile.exponentials[at];
    bits_of(-log(real_from_bits(L::U64::load(row)))).store(row);
  }
}

}  // namespace foata
