// What lets one piece of source compile for the GPU and for every CPU instruction set.
#pragma once

#include <cstdint>

// Inlining is a matter of safety too: a function that survived in an AVX-512 object could be the
// copy that the linker keeps for a machine without AVX-512.
#ifdef __CUDACC__
#define FOATA_INLINE __device__ __forceinline__
#define FOATA_UNROLL _Pragma("unroll")
#define FOATA_NO_UNROLL _Pragma("unroll 1")
#else
#define FOATA_INLINE inline __attribute__((always_inline))
#define FOATA_UNROLL _Pragma("GCC unroll 32")
#define FOATA_NO_UNROLL _Pragma("GCC unroll 1")
#endif

namespace foata {

using std::uint32_t;
using std::uint64_t;
__extension__ using Uint128 = unsigned __int128;

template <class T>
constexpr T divide_up(T value, T divisor) {
  return value / divisor + (value % divisor != 0);
}

template <class T>
constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

}  // namespace foata
