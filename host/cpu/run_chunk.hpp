// Runs a sampler of any shape on one CPU thread. Included once per instruction set, which
// FOATA_ISA names.
#pragma once

#include <cstring>

#include "host/cpu/chunk.hpp"

#ifdef FOATA_HAS_SIMD
#include "host/cpu/simd.hpp"
#endif

namespace foata {
namespace FOATA_ISA {

#ifdef FOATA_HAS_SIMD
// Philox needs three vectors in flight to keep the multipliers busy. Lanes that share a sample
// need a power of two, and 16 of them make the quickest node of a search tree.
template <Shape shape>
using Lanes = Simd<shape == Shape::lanes  ? 3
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

// A few milliseconds of the slowest sampler.
inline constexpr uint64_t kStepsBetweenPolls = 16 * kStepGranule;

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

}  // namespace FOATA_ISA

template <class S, Isa isa>
[[gnu::flatten]] bool run_chunk(const void* erased, uint64_t steps, const Chunk& chunk) {
  using L = FOATA_ISA::Lanes<S::kShape>;
  constexpr bool kByLane = S::kShape == Shape::lanes;
  constexpr uint32_t kAtOnce = kByLane ? L::kWidth : 1;
  S sampler = __builtin_bit_cast(S, *static_cast<const std::array<char, sizeof(S)>*>(erased));

  for (uint32_t index = 0; index < chunk.samples; index += kAtOnce) {
    const uint64_t sample = chunk.first_sample + index;
    std::conditional_t<kByLane, typename L::U32, uint32_t> sample_low = low(sample);
    if constexpr (kByLane) sample_low = sample_low + L::lane();
    if (S::kShape == Shape::scratch && chunk.workspace_words > 0) {
      std::memset(chunk.workspace, 0, chunk.workspace_words * sizeof(uint32_t));
    }
    Context<L, decltype(sample_low)> context{
        .stream = {chunk.seed, sample_low, high(sample), chunk.coupling},
        .object = chunk.objects + index * chunk.object_words,
        .workspace = chunk.workspace,
        .tables = chunk.tables,
        .counts = chunk.counts,
        .samples = min(kAtOnce, chunk.samples - index),
        .object_words = chunk.object_words};
    if (!FOATA_ISA::run_samples(sampler, steps, context, chunk, index)) return false;
  }
  return true;
}

}  // namespace foata
