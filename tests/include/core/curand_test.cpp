// Apart from philox_test.cpp because cuRAND and Random123 both define mulhilo32.
#include <gtest/gtest.h>

#include <random>

#include "foata/core/stream.hpp"

#ifdef FOATA_HAS_CUDA
#include <cuda_runtime.h>
#define QUALIFIERS static inline
#include <curand_kernel.h>
#endif

namespace foata {
namespace {

TEST(Stream, HasTheLayoutOfCurand) {
#ifdef FOATA_HAS_CUDA
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    const uint64_t seed = random();
    const uint64_t sample = random();
    const uint32_t block = low(random());
    const uint64_t purpose = random() % 2;
    curandStatePhilox4_32_10_t state;
    curand_init(seed, sample, (purpose << 56) + 4 * widen(block), &state);
    for (const uint64_t word :
         stream_of(seed, sample).block(static_cast<Purpose>(purpose), block)) {
      ASSERT_EQ(low(word), curand(&state));
    }
  }
#else
  GTEST_SKIP() << "built without the CUDA toolkit";
#endif
}

}  // namespace
}  // namespace foata
