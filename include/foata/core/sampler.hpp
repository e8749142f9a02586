// What a back end needs from the code that makes or measures a sample.
//
// A sampler is a small copyable struct of parameters with these members:
//
//   kShape                               how it is spread over the hardware
//   kValues                              how many integers it reports for a sample
//   State<L>                             what it carries from step to step; its member
//                                        initialisers start a sample
//   steps(), workspace_words()           the size of a sample
//   advance(context, state, begin, end)  steps [begin, end); begin is a multiple of kStepGranule
//   finish(context, state) -> Values
//   is_over(state)                       optional: true once further steps would change nothing
//
// Cutting a sample into ranges of steps keeps GPU launches short and lets a long sample be stopped.
#pragma once

#include <array>
#include <concepts>
#include <type_traits>

#include "foata/core/stream.hpp"

namespace foata {

enum class Shape {
  // A sample to each lane: a GPU thread, or a SIMD lane. No workspace.
  lanes,
  // A sample to each GPU or CPU thread, with an object and a workspace that starts as zeros and
  // lasts until `finish`. The lanes share the sample; on a GPU there is one.
  scratch,
  // A sample to each warp or CPU thread, whose lanes share it. The workspace is small, fast, and
  // lasts for one call.
  team,
  // A team with the object and workspace of the scratch shape. A plan that has this shape keeps
  // each sample's arrays in one piece, which slows its scratch passes on a GPU.
  scratch_team
};

constexpr bool is_team(Shape shape) { return shape == Shape::team || shape == Shape::scratch_team; }
constexpr bool is_scratch(Shape shape) {
  return shape == Shape::scratch || shape == Shape::scratch_team;
}

inline constexpr uint32_t kStepGranule = 4096;
inline constexpr uint32_t kMaxValues = 8;

template <class S>
concept Sampler = std::is_trivially_copyable_v<S> &&
                  S::kValues <= kMaxValues&& requires(const S sampler) {
  { S::kShape } -> std::convertible_to<Shape>;
  { sampler.steps() } -> std::same_as<uint64_t>;
  { sampler.workspace_words() } -> std::same_as<uint64_t>;
  typename S::template State<Solo>;
};

template <class S, class State>
FOATA_INLINE bool is_over(const S& sampler, const State& state) {
  if constexpr (requires { sampler.is_over(state); }) {
    return sampler.is_over(state);
  } else {
    return false;
  }
}

// What a sampler reports: by lane in the lanes shape, and as plain integers in the others.
template <class U64, uint32_t kCount>
using Values = std::array<U64, kCount>;

// A sampler's view of its sample.
template <class L, class SampleLow = uint32_t>
struct Context {
  using Lanes = L;
  using Array = typename L::Array;

  Stream<L, SampleLow> stream;
  Array object;  // the sample itself, handed from one sampler of a plan to the next
  Array workspace;
  const uint32_t* tables;  // the plan's
  uint64_t* counts;        // sums over all samples, such as a grid; add to them with L::add_to
  // In the lanes shape, the lanes below `samples` have objects, in the order of their samples from
  // `first_sample` on. Unless they have been packed, lane k's is at object + k * object_words.
  uint32_t samples;
  uint64_t object_words;
  uint32_t first_sample = 0;  // its low word
  // On a GPU, L::count_in and L::sum_into add to the first few counts by way of shared memory.
  uint32_t* shared_counts = nullptr;
  uint32_t shared_count_cells = 0;
};

template <class L, class SampleLow>
FOATA_INLINE auto object_of_lane(const Context<L, SampleLow>& context, uint32_t lane) {
  if constexpr (std::is_integral_v<SampleLow>) {
    return context.object;
  } else {
    const uint32_t place = lane_of(context.stream.sample_low, lane) - context.first_sample;
    return context.object + place * context.object_words;
  }
}

// The defaults of a scratch sampler that takes a step for each of an object's n words and reports
// nothing. A sampler hides the members that it needs otherwise.
struct ScratchSampler {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 0;

  uint32_t n;

  template <class L>
  struct State {};

  uint64_t steps() const { return n; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& /*context*/, const S& /*state*/) const {
    return {};
  }
};

}  // namespace foata
