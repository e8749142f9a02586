// The simulated device must notice a faulty kernel, or its silence about the real ones means
// nothing.
#include <gtest/gtest.h>

#include "tests/simt/intrinsics.hpp"

namespace {

void run_block(void (*kernel)(void*)) {
  simt::run_grid(1, 64, 64 * sizeof(std::uint32_t), kernel, nullptr);
}

#ifdef SIMT_THREAD
TEST(PlantedFaultDeathTest, AMissingBarrierIsARace) {
  const auto kernel = [](void* /*unused*/) {
    dynamic_shared_memory()[threadIdx.x] = 1;
    __ballot_sync(~0U, true);
    dynamic_shared_memory()[threadIdx.x ^ 1] += 1;
  };
  EXPECT_DEATH(run_block(kernel), "data race");
}
#else
TEST(PlantedFaultDeathTest, SharedMemoryHasAnEnd) {
  const auto kernel = [](void* /*unused*/) { dynamic_shared_memory()[threadIdx.x + 1] = 1; };
  EXPECT_DEATH(run_block(kernel), "heap-buffer-overflow");
}

TEST(PlantedFault, ABarrierThatSomeThreadsSkipIsReported) {
  const auto kernel = [](void* /*unused*/) {
    if (threadIdx.x < 40) __syncthreads();
  };
  EXPECT_THROW(run_block(kernel), std::logic_error);
}
#endif

}  // namespace
