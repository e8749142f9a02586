// The boundary between the CPU back end and the samplers, which are compiled per instruction set.
#pragma once

#include <array>

#include "foata/core/sampler.hpp"
#include "host/cpu/isa.hpp"

namespace foata {

// A chunk of a multiple of this many samples leaves no SIMD lane idle.
inline constexpr uint32_t kChunkGranule = 48;

// Consecutive samples for one thread. Their indices share their high 32 bits.
struct Chunk {
  uint64_t seed;
  Coupling coupling;
  uint64_t first_sample;
  uint32_t samples;

  // Where each of the sampler's values goes, or null. Each has room for whole vectors.
  std::array<uint64_t*, kMaxValues> values;
  uint32_t* objects;  // one after another
  uint64_t object_words;
  uint32_t* workspace;
  uint64_t workspace_words;
  const uint32_t* tables;
  uint64_t* counts;

  // Told of the steps taken inside a long sample; returns false to abandon the chunk.
  bool (*keep_going)(void* listener, uint64_t steps);
  void* listener;
};

// Returns false if abandoned. Defined in run_chunk.hpp and instantiated by foata_add_model().
template <class S, Isa isa>
bool run_chunk(const void* sampler, uint64_t steps, const Chunk& chunk);

using ChunkRunner = bool (*)(const void* sampler, uint64_t steps, const Chunk& chunk);

}  // namespace foata
