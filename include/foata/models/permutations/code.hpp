// The insertion code of a permutation, and the two ways to run through a random one.
//
// Step i, counted from 0, is the entry at position i + 1. Its code d_i, from 0 to i, is the number
// of earlier entries that are smaller. Codes and permutations correspond one to one, and in the
// record-biased and Mallows models the d_i are independent.
//
// A `Code` type draws them a Philox block at a time:
//
//   code.n
//   code.with_method(f)               calls f(method); `method` fixes kSteps and kBelow2To28
//   code.draw(method, stream, block)  d_i for the kSteps steps from block * kSteps on
//   code.exact(stream, i)             d_i by its definition, on one lane
//
// If method.kIsOftenInDoubt, `draw` is also offered in two parts, for settled_blocks.hpp:
//
//   code.estimate<Method>(stream, block, draws)  returns the lanes on which the draws may be wrong
//   code.settle(stream, block)                   as `draw`, slower but seldom in doubt
//
// What `draw` gives for steps from n on has no meaning.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/models/permutations/settled_blocks.hpp"

namespace foata {

// Leaves room for padding below 2^32.
inline constexpr uint64_t kMaxPermutationSize = 4'000'000'000;

// Everything comes by value: what the loop reached through a closure would stay in memory.
template <class Method, class Code, class S, class Taker, class State>
FOATA_INLINE void take_blocks_by(Method method, Code code, S stream, uint32_t begin, uint32_t end,
                                 Taker taker, State& stored) {
  constexpr uint32_t kSteps = Method::kSteps;
  State state = stored;
  FOATA_NO_UNROLL
  for (uint32_t block = begin / kSteps; true; ++block) {
    auto draws = code.draw(method, stream, block);
    const uint32_t first = block * kSteps;
    if (first + kSteps >= end) [[unlikely]] {
      taker.take_block(method, state, first, draws, end - first);
      break;
    }
    taker.take_block(method, state, first, draws, kSteps);
  }
  stored = state;
}

// The same by tiles of blocks, which AVX2's 16 lanes would not repay.
template <class Method, class Code, class S, class Taker, class State>
requires(S::Lanes::kWidth > 16 && Method::kIsOftenInDoubt) FOATA_INLINE
    void take_blocks_by(Method method, Code code, S stream, uint32_t begin, uint32_t end,
                        Taker taker, State& stored) {
  using Blocks = SettledBlocks<typename S::Lanes, Method>;
  constexpr uint32_t kSteps = Method::kSteps;
  for (uint32_t first = begin; first < end; first += Blocks::kMost * kSteps) {
    const uint32_t steps = min(Blocks::kMost * kSteps, end - first);
    const Blocks blocks(code, stream, first / kSteps, divide_up(steps, kSteps));
    const uint32_t whole = steps / kSteps;
    State state = stored;
    FOATA_NO_UNROLL
    for (uint32_t block = 0; block < whole; ++block) {
      taker.take_block(method, state, first + block * kSteps, blocks[block], kSteps);
    }
    if (steps % kSteps > 0) {
      taker.take_block(method, state, first + whole * kSteps, blocks[whole], steps % kSteps);
    }
    stored = state;
  }
}

// For a sample to each lane, and the steps [begin, end), of which there is at least one: calls
// taker.take_block(method, state, first_step, draws, count) in order.
template <class Code, class S, class Taker, class State>
FOATA_INLINE void take_blocks(const Code& code, const S& stream, uint64_t begin, uint64_t end,
                              const Taker& taker, State& state) {
  code.with_method([&](auto method) {
    take_blocks_by(method, code, stream, low(begin), low(end), taker, state);
  });
}

// The steps that a team draws before it reads them.
inline constexpr uint32_t kCodeTile = 512;
static_assert(kStepGranule % kCodeTile == 0);

// For lanes that share a sample: out[i - begin] = d_i for the steps [begin, end). `begin` is a
// multiple of kCodeTile.
template <class Code, class C>
FOATA_INLINE void draw_steps(const Code& code, const C& context, uint32_t begin, uint32_t end,
                             typename C::Array out) {
  using L = typename C::Lanes;
  L::sync();
  code.with_method([&](auto method) {
    constexpr uint32_t kSteps = decltype(method)::kSteps;
    FOATA_NO_UNROLL
    for (uint32_t first = begin; first < end; first += L::kWidth * kSteps) {
      auto draws = code.draw(method, context.stream, L::lane() + first / kSteps);
      L::store_interleaved(out + (first - begin), draws, end - first);
    }
  });
  L::sync();
}

inline constexpr uint32_t kTileWorkspaceWords = kMaxWidth + kCodeTile;

// For a team: calls visit(codes, first_step, length) for the steps [begin, end), as many at a time
// as there are lanes. codes[-1] is the code of the step before, which `previous` carries between
// calls.
template <class Code, class C, class Visit>
FOATA_INLINE void for_each_vector(const Code& code, const C& context, uint32_t begin, uint32_t end,
                                  uint32_t& previous, Visit visit) {
  using L = typename C::Lanes;
  uint32_t* tile = context.workspace + kMaxWidth;
  for (uint32_t base = begin; base < end; base += kCodeTile) {
    const uint32_t length = min(kCodeTile, end - base);
    draw_steps(code, context, base, base + length, tile);
    L::store(tile - L::kWidth, previous);
    L::sync();
    for (uint32_t k = 0; k < length; k += L::kWidth)
      visit(tile + k, base + k, min(L::kWidth, length - k));
    previous = tile[length - 1];
  }
}

}  // namespace foata
