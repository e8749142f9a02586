// The draws of consecutive blocks of a code, for a vector with a sample to each lane.
//
// Among so many lanes one is often in doubt, and a branch on the words just drawn would empty the
// pipeline. So all the blocks are estimated first, and then their doubts fill a vector of their
// own.
#pragma once

#include <bit>

#include "foata/core/stream.hpp"

namespace foata {

template <class L, class Method>
class SettledBlocks {
 public:
  using U32 = typename L::U32;
  using Draws = std::array<U32, Method::kSteps>;

  static constexpr uint32_t kMost = 48;  // they stay in the first cache

  template <class Code>
  FOATA_INLINE SettledBlocks(const Code& code, const Stream<L, U32>& stream, uint32_t first,
                             uint32_t count) {
    std::array<Doubts, kMost> doubts;
    uint32_t doubtful = 0;
    FOATA_NO_UNROLL
    for (uint32_t block = 0; block < count; ++block) {
      Draws draws;
      const uint64_t lanes = code.template estimate<Method>(stream, first + block, draws).bits();
      store(draws, blocks_[block]);
      doubts[doubtful] = {block, lanes};
      doubtful += lanes != 0;
    }
    if (doubtful == 0) return;
    Places places;
    settle(code, stream, first, places, list(doubts.data(), doubtful, places));
  }

  FOATA_INLINE Draws operator[](uint32_t block) const {
    Draws draws;
    FOATA_UNROLL
    for (uint32_t k = 0; k < Method::kSteps; ++k) draws[k] = L::load(blocks_[block][k].data());
    return draws;
  }

 private:
  using Row = std::array<uint32_t, L::kWidth>;
  using Block = std::array<Row, Method::kSteps>;
  // Each is 64 times a block plus a lane. A vector of padding follows the last.
  using Places = std::array<uint32_t, (kMost + 1) * L::kWidth>;

  struct Doubts {
    uint32_t block;
    uint64_t lanes;
  };

  static FOATA_INLINE void store(const Draws& draws, Block& block) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < Method::kSteps; ++k) L::store(block[k].data(), draws[k]);
  }

  // Returns their number. Two at a time, as a block seldom has more, so the branch is predicted.
  static FOATA_INLINE uint32_t list(const Doubts* doubts, uint32_t doubtful, Places& places) {
    uint32_t count = 0;
    for (uint32_t d = 0; d < doubtful; ++d) {
      for (uint64_t lanes = doubts[d].lanes; lanes != 0;) {
        FOATA_UNROLL
        for (uint32_t k = 0; k < 2; ++k, lanes &= lanes - 1) {
          places[count] = 64 * doubts[d].block + static_cast<uint32_t>(std::countr_zero(lanes));
          count += lanes != 0;
        }
      }
    }
    L::store(&places[count], 0U);
    return count;
  }

  template <class Code>
  FOATA_INLINE void settle(const Code& code, Stream<L, U32> stream, uint32_t first,
                           const Places& places, uint32_t count) {
    alignas(64) Row samples;
    L::store(samples.data(), stream.sample_low);
    for (uint32_t done = 0; done < count; done += L::kWidth) {
      U32 own_place = L::load(&places[done]);
      stream.sample_low = gather(samples.data(), own_place & 63U);
      alignas(64) Block settled;
      store(code.settle(stream, (own_place >> 6) + first), settled);
      const uint32_t lanes = min(L::kWidth, count - done);
      FOATA_NO_UNROLL
      for (uint32_t lane = 0; lane < lanes; ++lane) {
        const uint32_t place = places[done + lane];
        FOATA_UNROLL
        for (uint32_t k = 0; k < Method::kSteps; ++k) {
          blocks_[place / 64][k][place % 64] = settled[k][lane];
        }
      }
    }
  }

  alignas(64) std::array<Block, kMost> blocks_;
};

}  // namespace foata
