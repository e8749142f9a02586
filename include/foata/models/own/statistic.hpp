// A user's statistic of permutations, as a sampler.
//
// It is a struct with kName, kHelp and a static of(p, n), where p[0] to p[n - 1] hold the values 1
// to n. An unsigned result is tallied as an integer, and any other as a real.
#pragma once

#include <exception>

#include "foata/core/elementary.hpp"
#include "foata/core/sampler.hpp"
#include "foata/models/own/reported.hpp"

namespace foata {

// In host/models/host_work.cpp.
[[noreturn]] void fail_on_sample(const Stream<Solo>& stream, const std::exception& cause);

template <class Statistic>
struct OwnStatistic : ScratchSampler {
  static constexpr uint32_t kValues = 1;
  static constexpr bool kIsReal =
      !std::is_unsigned_v<decltype(Statistic::of(std::declval<const uint32_t*>(), 0U))>;

  template <class Array>
  static FOATA_INLINE uint64_t report(const Array& permutation, uint32_t size) {
    if constexpr (kIsReal) {
      return reported_real(static_cast<double>(Statistic::of(permutation, size)));
    } else {
      return Statistic::of(permutation, size);
    }
  }

  uint64_t steps() const { return 1; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& /*context*/, S& /*state*/, uint64_t /*begin*/,
                            uint64_t /*end*/) const {}

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& context, const S& /*state*/) const {
#ifdef __CUDACC__
    return {report(context.object, n)};
#else
    try {
      return {report(context.object, n)};
    } catch (const std::exception& error) {
      fail_on_sample(context.stream.of_lane(0), error);
    }
#endif
  }
};

}  // namespace foata
