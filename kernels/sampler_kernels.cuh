// The three kernels, which serve the shapes of sampler. Each draws, measures and tallies in one.
#pragma once

#include "foata/core/uneven.hpp"
#include "kernels/block_tally.cuh"

namespace foata {

// On a multiprocessor. Left unstated, it lets ptxas spill registers to make room for another block.
inline constexpr int kFewestBlocks = 1;

template <class L>
FOATA_INLINE Context<L> make_context(const Launch& launch, uint32_t sample,
                                     typename L::Array object, typename L::Array workspace) {
  // A batch never crosses a multiple of 2^32, so the high word is the same in all threads.
  return {.stream = {launch.seed, low(launch.first_sample) + sample, high(launch.first_sample),
                     launch.coupling},
          .object = object,
          .workspace = workspace,
          .tables = launch.tables,
          .counts = cells_of_block(launch) + launch.count_cell,
          .samples = 1,
          .object_words = launch.object_words};
}

FOATA_INLINE StridedArray array_of(uint32_t* arrays, uint32_t sample, uint64_t words,
                                   uint32_t interleave) {
  return {arrays + interleaved_start(sample, words, interleave), interleave};
}

template <class S>
FOATA_INLINE bool is_repacked(const Launch& launch) {
  return UnevenSampler<S> && launch.next_queue != nullptr;
}

// The sample of the thread at that place in the grid.
template <class S>
FOATA_INLINE uint32_t sample_at(const Launch& launch, uint32_t place) {
  const bool is_queued = UnevenSampler<S> && launch.queue != nullptr && place < launch.samples;
  return is_queued ? launch.queue[place] : place;
}

template <class S>
struct Outcome {
  Values<uint64_t, S::kValues> values{};
  bool is_finished = false;
};

// Takes this launch's steps of one sample.
template <class S, class L>
FOATA_INLINE Outcome<S> take_steps(const Launch& launch, const Context<L>& context,
                                   uint64_t thread) {
  using State = typename S::template State<L>;
  const S& sampler = *reinterpret_cast<const S*>(launch.sampler.data());
  State state;
  if (launch.begin > 0) state = static_cast<const State*>(launch.states)[thread];
  if (launch.begin < launch.end) sampler.advance(context, state, launch.begin, launch.end);
  bool is_finished = launch.end == launch.steps;
  if constexpr (UnevenSampler<S>) {
    is_finished |= is_repacked<S>(launch) && sampler.over_lanes(context, state);
  }
  if (is_finished) return {sampler.finish(context, state), true};
  static_cast<State*>(launch.states)[thread] = state;
  if (is_repacked<S>(launch)) {
    launch.next_queue[atomicAdd(atomic_cell(launch.running), 1)] = low(thread);
  } else if (!is_over(sampler, state)) {
    add_to_cell(launch.running, 1);
  }
  return {};
}

// The whole warp calls it.
template <class S>
FOATA_INLINE void tally_finished(const Launch& launch, const Outcome<S>& outcome, uint32_t sample) {
  if (launch.end == launch.steps || is_repacked<S>(launch)) {
    tally(launch, outcome.values, sample, outcome.is_finished);
  }
}

// A block takes sample after sample, so that flushing its bins costs little.
template <class S>
__global__ void __launch_bounds__(block_threads(Shape::lanes), kFewestBlocks)
    lanes_kernel(const __grid_constant__ Launch launch) {
  clear_shared_cells(launch);
  for (uint32_t first = blockIdx.x * blockDim.x; first < launch.samples;
       first += gridDim.x * blockDim.x) {
    const uint32_t place = first + threadIdx.x;
    const uint32_t sample = sample_at<S>(launch, place);
    Outcome<S> outcome;
    if (place < launch.samples) {
      const StridedArray object =
          array_of(launch.objects, sample, launch.object_words, launch.interleave);
      Context<Thread> context = make_context<Thread>(launch, sample, object, {});
      context.shared_counts = dynamic_shared_memory() + launch.shared_bins;
      context.shared_count_cells = launch.shared_counts;
      outcome = take_steps<S>(launch, context, sample);
    }
    tally_finished(launch, outcome, sample);
  }
  flush_shared_cells<S::kValues>(launch);
}

template <class S>
__global__ void __launch_bounds__(block_threads(Shape::scratch), kFewestBlocks)
    scratch_kernel(const __grid_constant__ Launch launch) {
  const uint32_t place = blockIdx.x * blockDim.x + threadIdx.x;
  const uint32_t sample = sample_at<S>(launch, place);
  Outcome<S> outcome;
  if (place < launch.samples) {
    StridedArray workspace{dynamic_shared_memory() + threadIdx.x, blockDim.x};
    if (launch.workspaces != nullptr) {
      workspace = array_of(launch.workspaces, sample, launch.workspace_words, launch.interleave);
    } else {
      for (uint32_t word = 0; word < launch.workspace_words; ++word) workspace[word] = 0;
    }
    const StridedArray object =
        array_of(launch.objects, sample, launch.object_words, launch.interleave);
    outcome =
        take_steps<S>(launch, make_context<Thread>(launch, sample, object, workspace), sample);
  }
  tally_finished(launch, outcome, sample);
}

template <class S>
__global__ void __launch_bounds__(block_threads(Shape::team), 4)
    team_kernel(const __grid_constant__ Launch launch) {
  static_assert(!UnevenSampler<S>, "a warp that ends early makes room for another by itself");
  const uint64_t thread = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const uint32_t sample = low(thread / kWarpWidth);
  if (sample >= launch.samples) return;  // whole warps leave, and nothing below waits for the block
  uint32_t* workspace = dynamic_shared_memory() + threadIdx.x / kWarpWidth * launch.workspace_words;
  uint32_t* object = nullptr;
  if constexpr (S::kShape == Shape::scratch_team) {
    object = launch.objects + sample * launch.object_words;
    if (launch.workspaces != nullptr) {
      workspace = launch.workspaces + sample * launch.workspace_words;
    } else {
      Warp::for_each(0, low(launch.workspace_words), [&](uint32_t word) { workspace[word] = 0; });
      Warp::sync();
    }
  }
  const auto values =
      take_steps<S>(launch, make_context<Warp>(launch, sample, object, workspace), thread).values;
  if (launch.end == launch.steps) tally(launch, values, sample, Warp::lane() == 0);
}

template <class S>
DeviceKernel device_kernel() {
  static_assert(alignof(S) <= alignof(SamplerBytes), "a misaligned load is a fault on a GPU");
  if constexpr (S::kShape == Shape::lanes) {
    return {lanes_kernel<S>, sizeof(typename S::template State<Thread>)};
  } else if constexpr (S::kShape == Shape::scratch) {
    return {scratch_kernel<S>, sizeof(typename S::template State<Thread>)};
  } else {
    return {team_kernel<S>, sizeof(typename S::template State<Warp>)};
  }
}

}  // namespace foata
