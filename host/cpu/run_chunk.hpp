// Runs a sampler of any shape on one CPU thread. Included once per instruction set, which
// FOATA_ISA names.
#pragma once

#include <cstring>

#include "host/cpu/chunk_context.hpp"

#ifdef FOATA_HAS_SIMD
#include "host/cpu/sample_pool.hpp"
#include "host/cpu/simd.hpp"
#endif

namespace foata {
namespace FOATA_ISA {

#ifdef FOATA_HAS_SIMD
// Philox needs three vectors in flight to keep the multipliers busy, but AVX2's 16 registers do
// better with two. Lanes that share a sample need a power of two, and 16 of them make the quickest
// node of a search tree.
template <Shape shape>
using Lanes = Simd<shape == Shape::lanes  ? (kHasMaskRegisters ? 3 : 2)
                   : shape == Shape::team ? 2
                                          : 16 / kVectorWidth>;
static_assert(kChunkGranule % Lanes<Shape::lanes>::kWidth == 0);
static_assert(Lanes<Shape::team>::kWidth <= kMaxWidth);

template <uint32_t kVectors>
FOATA_INLINE void store_values(const Vector<uint64_t, kVectors>& values, uint64_t* to) {
  values.store(to);
}
#else
template <Shape shape>
using Lanes = Solo;
#endif
FOATA_INLINE void store_values(uint64_t value, uint64_t* to) { *to = value; }

// A sampler that writes each word before it reads it may say so, with kNeedsZeros = false.
template <class S>
inline constexpr bool kClearsWorkspace = !requires {
  requires !S::kNeedsZeros;
};

template <class S, class C>
FOATA_INLINE bool run_samples(const S& sampler, uint64_t steps, const C& context,
                              const Chunk& chunk, uint32_t index) {
  typename S::template State<typename C::Lanes> state;
  for (uint64_t begin = 0; begin < steps; begin += kStepsBetweenPolls) {
    if (begin > 0 && !chunk.keep_going(chunk.listener, kStepsBetweenPolls * context.samples)) {
      return false;
    }
    // A copy that no call can see stays in registers.
    auto working = state;
    sampler.advance(context, working, begin, foata::min(steps, begin + kStepsBetweenPolls));
    state = working;
    if (is_over(sampler, state)) break;
  }
  auto values = sampler.finish(context, state);
  FOATA_UNROLL
  for (uint32_t k = 0; k != S::kValues; ++k) {
    if (chunk.values[k] != nullptr) store_values(values[k], chunk.values[k] + index);
  }
  return true;
}

template <class S>
FOATA_INLINE bool run_in_turn(const S& sampler, uint64_t steps, const Chunk& chunk) {
  using L = Lanes<S::kShape>;
  constexpr bool kByLane = S::kShape == Shape::lanes;
  constexpr uint32_t kAtOnce = kByLane ? L::kWidth : 1;
  for (uint32_t index = 0; index < chunk.samples; index += kAtOnce) {
    std::conditional_t<kByLane, typename L::U32, uint32_t> sample_low =
        low(chunk.first_sample + index);
    if constexpr (kByLane) sample_low = sample_low + L::lane();
    if (is_scratch(S::kShape) && kClearsWorkspace<S> && chunk.workspace_words > 0) {
      std::memset(chunk.workspace, 0, chunk.workspace_words * sizeof(uint32_t));
    }
    auto context =
        chunk_context<L>(chunk, index, sample_low, foata::min(kAtOnce, chunk.samples - index));
    if (!run_samples(sampler, steps, context, chunk, index)) return false;
  }
  return true;
}

#ifdef FOATA_HAS_SIMD
// An uneven sampler whose state would not fit in the registers may set kTakesOneVector.
template <UnevenSampler S>
requires(S::kShape == Shape::lanes) FOATA_INLINE
    bool run_in_turn(const S& sampler, uint64_t steps, const Chunk& chunk) {
  constexpr bool kIsNarrow = requires { requires S::kTakesOneVector; };
  using L = std::conditional_t<kIsNarrow, Simd<1>, Lanes<Shape::lanes>>;
  const uint32_t at_once = sampler.is_uneven() ? kPoolSamples : L::kWidth;
  for (uint32_t index = 0; index < chunk.samples; index += at_once) {
    SamplePool<S, L> pool(chunk, index, foata::min(at_once, chunk.samples - index));
    if (!pool.run(sampler, steps)) return false;
  }
  return true;
}
#endif

}  // namespace FOATA_ISA

template <class S, Isa isa>
[[gnu::flatten]] bool run_chunk(const void* erased, uint64_t steps, const Chunk& chunk) {
  S sampler = __builtin_bit_cast(S, *static_cast<const std::array<char, sizeof(S)>*>(erased));
  return FOATA_ISA::run_in_turn(sampler, steps, chunk);
}

}  // namespace foata
