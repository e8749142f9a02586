// The GPU rivals, and the generator's own rate. Prints a line for each: its name and its rate.
#include <cuda_runtime.h>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/random.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr unsigned kN = 100;
constexpr double kTheta = 50;
constexpr unsigned kThreads = 256;
constexpr unsigned kBlocks = 1 << 13;
constexpr unsigned kSamplesPerThread = 32;
constexpr double kSamples = double{kThreads} * kBlocks * kSamplesPerThread;

using Sum = unsigned long long;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "the GPU failed: %s\n", cudaGetErrorString(status));
  std::exit(3);
}

__device__ void add_warp_sum(Sum* total, Sum value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(~0U, value, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

// One word an element, and nothing else.
__global__ void philox_only(Sum* sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned mixed = 0;
  for (unsigned block = 0; block < kSamplesPerThread * kN / 4; ++block) {
    const uint4 words = curand_Philox4x32_10(make_uint4(block, 0, thread, 0), make_uint2(1, 0));
    mixed ^= words.x ^ words.y ^ words.z ^ words.w;
  }
  add_warp_sum(sums, mixed);
}

// The four statistics from the insertion code, as one would first write them with cuRAND.
__global__ void plain_fused(Sum* sums) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, blockIdx.x * blockDim.x + threadIdx.x, 0, &state);
  Sum totals[4] = {};
  for (unsigned sample = 0; sample < kSamplesPerThread; ++sample) {
    unsigned records = 1, descents = 0, inversions = 0, above = 0, previous = 0;
    for (unsigned j = 1; j < kN; ++j) {
      const unsigned c = min(
          j, max(0, static_cast<int>(curand_uniform_double(&state) * (kTheta + j) + (1 - kTheta))));
      records += c == 0;
      descents += c > previous;
      inversions += c;
      above += c <= above;
      previous = c;
    }
    totals[0] += records;
    totals[1] += descents;
    totals[2] += inversions;
    totals[3] += kN - above;
  }
  for (int k = 0; k < 4; ++k) add_warp_sum(sums + k, totals[k]);
}

// Repeats the work for a second, after once to warm up.
template <class Work>
void report(const char* name, double units, Work work) {
  const auto finish = [&] {
    work();
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  };
  finish();
  const auto start = std::chrono::steady_clock::now();
  double seconds = 0;
  double done = 0;
  for (; seconds < 1; done += units) {
    finish();
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::printf("%s %.4g\n", name, done / seconds);
}

}  // namespace

int main() {
  check(cudaFree(nullptr));
  thrust::device_vector<Sum> sums(4);
  Sum* cells = thrust::raw_pointer_cast(sums.data());
  plain_fused<<<kBlocks, kThreads>>>(cells);
  check(cudaGetLastError());
  const double exact_means[] = {55.2654291823894, 33.2214765100671, 1379.00301496854,
                                2.94117647058824};
  for (int k = 0; k < 4; ++k) {
    if (std::abs(static_cast<double>(Sum{sums[k]}) / kSamples / exact_means[k] - 1) < 1e-3)
      continue;
    std::fprintf(stderr, "the plain fused kernel is wrong on statistic %d\n", k);
    return 1;
  }
  report("philox", kSamples * kN, [&] { philox_only<<<kBlocks, kThreads>>>(cells); });
  report("plain-fused", kSamples * kN, [&] { plain_fused<<<kBlocks, kThreads>>>(cells); });

  thrust::device_vector<unsigned> permutation(1'000'000);
  thrust::sequence(permutation.begin(), permutation.end());
  thrust::default_random_engine engine(1);
  report("thrust-shuffle", 1e6,
         [&] { thrust::shuffle(permutation.begin(), permutation.end(), engine); });
}
