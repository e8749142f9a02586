// Samples of very different lengths. Lanes take their steps together, so one long sample would
// keep its neighbours idle; between stretches of steps, the back ends pack the unfinished ones.
//
// A sampler asks for that with these further members:
//
//   is_uneven()                  whether it is worth while for the request at hand
//   over_lanes(context, state)   the lanes that need no more steps. They may still be given some,
//                                which must change nothing that is reported; `finish` adds whatever
//                                they would have added to the counts.
//   State::members()             in the lanes shape, those that differ by lane; see lane_access.hpp
//
// `advance` may then begin at any step, and neighbouring lanes need not hold neighbouring samples.
// The other members of a state must follow from the step, unless all its lanes are over.
#pragma once

#include <tuple>

#include "foata/core/sampler.hpp"

namespace foata {

template <class S>
concept UnevenSampler = requires(const S sampler) {
  { sampler.is_uneven() } -> std::same_as<bool>;
};

// So many samples to a lane leave it little to wait for at the end, even if one in a hundred takes
// nearly all the steps.
inline constexpr uint32_t kSamplesPerLane = 256;

// The length of the stretch after one that took `before` unfinished samples down to `after`. While
// about a tenth of them end in each, a twentieth of the steps are wasted.
constexpr uint64_t next_stretch(uint64_t stretch, uint64_t before, uint64_t after) {
  const uint64_t ended = before - after;
  if (16 * ended < before) return 2 * stretch;
  return 6 * ended > before ? stretch / 2 : stretch;
}

}  // namespace foata
