// What the ways of running a chunk share. Included once per instruction set, which FOATA_ISA names.
#pragma once

#include "host/cpu/chunk.hpp"

namespace foata::FOATA_ISA {

// A few milliseconds of the slowest sampler.
inline constexpr uint64_t kStepsBetweenPolls = 16 * kStepGranule;

// For `samples` samples, whose objects start with that of the chunk's sample `index`.
template <class L, class SampleLow>
FOATA_INLINE Context<L, SampleLow> chunk_context(const Chunk& chunk, uint32_t index,
                                                 const SampleLow& sample_low, uint32_t samples) {
  return {.stream = {chunk.seed, sample_low, high(chunk.first_sample), chunk.coupling},
          .object = chunk.objects + index * chunk.object_words,
          .workspace = chunk.workspace,
          .tables = chunk.tables,
          .counts = chunk.counts,
          .samples = samples,
          .object_words = chunk.object_words,
          .first_sample = low(chunk.first_sample) + index};
}

}  // namespace foata::FOATA_ISA
