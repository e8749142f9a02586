// One lane of a value that has many, for the rare work that is done on a sample alone.
//
// The value is a lanes value, an array of them, or a struct whose `members()` gives a std::tie of
// those. Its single-lane form is the same template over L::Single.
#pragma once

#include <cstring>
#include <tuple>
#include <utility>

#include "foata/core/sampler.hpp"

namespace foata {

// Calls visit(a, b) for each lanes value in `one` and its counterpart in `other`.
template <class One, class Other, class Visit>
FOATA_INLINE void for_each_member(One& one, Other& other, Visit visit) {
  if constexpr (requires { one.members(); }) {
    const auto each = [&]<std::size_t... k>(std::index_sequence<k...>) {
      (for_each_member(std::get<k>(one.members()), std::get<k>(other.members()), visit), ...);
    };
    each(std::make_index_sequence<std::tuple_size_v<decltype(one.members())>>{});
  } else if constexpr (requires { one.size(); }) {
    for (std::size_t k = 0; k < one.size(); ++k) for_each_member(one[k], other[k], visit);
  } else {
    visit(one, other);
  }
}

template <class Many>
FOATA_INLINE char* bytes_of_lane(Many& many, uint32_t lane, std::size_t lane_bytes) {
  return reinterpret_cast<char*>(&many) + lane * lane_bytes;
}

// Calls change(that lane of `many`, as a Single), and keeps what it leaves. It takes the address of
// `many`, so pass a copy of a value that should stay in registers.
template <class Single, class Many, class Change>
FOATA_INLINE void change_lane(Many& many, uint32_t lane, Change change) {
  if constexpr (std::is_same_v<Single, Many>) {
    change(many);
  } else {
    Single single{};
    for_each_member(single, many, [&](auto& one, auto& all) {
      std::memcpy(&one, bytes_of_lane(all, lane, sizeof one), sizeof one);
    });
    change(single);
    for_each_member(single, many, [&](auto& one, auto& all) {
      std::memcpy(bytes_of_lane(all, lane, sizeof one), &one, sizeof one);
    });
  }
}

template <uint32_t kWidth, class Many>
FOATA_INLINE void swap_lanes(Many& one, uint32_t lane, Many& other, uint32_t other_lane) {
  for_each_member(one, other, [&](auto& here, auto& there) {
    constexpr std::size_t kBytes = sizeof here / kWidth;
    static_assert(kBytes == 4 || kBytes == 8, "a member must hold a number for each lane");
    std::array<char, kBytes> kept;
    std::memcpy(kept.data(), bytes_of_lane(here, lane, kBytes), kBytes);
    std::memcpy(bytes_of_lane(here, lane, kBytes), bytes_of_lane(there, other_lane, kBytes),
                kBytes);
    std::memcpy(bytes_of_lane(there, other_lane, kBytes), kept.data(), kBytes);
  });
}

// Of the sample on that lane. Lanes that share a sample share its context.
template <class L, class SampleLow>
FOATA_INLINE auto context_of_lane(const Context<L, SampleLow>& context, uint32_t lane) {
  if constexpr (std::is_integral_v<SampleLow>) {
    return context;
  } else {
    return Context<typename L::Single>{.stream = context.stream.of_lane(lane),
                                       .object = object_of_lane(context, lane),
                                       .workspace = context.workspace,
                                       .tables = context.tables,
                                       .counts = context.counts,
                                       .samples = 1,
                                       .object_words = context.object_words};
  }
}

}  // namespace foata
