// What a competent C++ programmer would write first: std::mt19937_64, the linear diagram sampler,
// and a Fenwick tree for the inversions. Each benchmark takes n and theta, and counts elements.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace {

class DiagramSampler {
 public:
  explicit DiagramSampler(const benchmark::State& state)
      : sigma(static_cast<std::size_t>(state.range(0))),
        theta_(static_cast<double>(state.range(1))),
        below_(sigma.size() + 1) {}

  // Columns are kept in a list from the top row down, with cell 0 as its head. Column i goes on top
  // with weight theta, or just under each earlier column with weight 1.
  void sample() {
    const auto n = static_cast<unsigned>(sigma.size());
    below_[0] = 0;
    for (unsigned i = 1; i <= n; ++i) {
      const double u = uniform_(random_) * (theta_ + i - 1);
      const unsigned under =
          u < theta_ ? 0 : std::min(i - 1, static_cast<unsigned>(u - theta_) + 1);
      below_[i] = below_[under];
      below_[under] = i;
    }
    for (unsigned column = below_[0], value = n; column != 0; column = below_[column])
      sigma[column - 1] = value--;
  }

  std::vector<unsigned> sigma;

 private:
  double theta_;
  std::vector<unsigned> below_;
  std::mt19937_64 random_{1};
  std::uniform_real_distribution<double> uniform_;
};

void measure(const std::vector<unsigned>& sigma, std::vector<unsigned>& fenwick) {
  const auto n = static_cast<unsigned>(sigma.size());
  std::ranges::fill(fenwick, 0);
  std::uint64_t records = 0;
  std::uint64_t descents = 0;
  std::uint64_t inversions = 0;
  for (unsigned i = 0, largest = 0, previous = 0; i < n; ++i) {
    const unsigned value = sigma[i];
    records += value > largest;
    descents += value < previous;
    largest = std::max(largest, value);
    previous = value;
    unsigned smaller = 0;
    for (unsigned k = value; k > 0; k -= k & -k) smaller += fenwick[k];
    for (unsigned k = value; k <= n; k += k & -k) ++fenwick[k];
    inversions += i - smaller;
  }
  benchmark::DoNotOptimize(records += descents + inversions + sigma[0]);
}

template <class Step>
void time_elements(benchmark::State& state, Step step) {
  DiagramSampler sampler(state);
  while (state.KeepRunning()) {
    step(sampler);
    benchmark::DoNotOptimize(sampler.sigma.data());
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void sample(benchmark::State& state) {
  time_elements(state, [](DiagramSampler& sampler) { sampler.sample(); });
}

void record(benchmark::State& state) {
  std::vector<unsigned> fenwick(static_cast<std::size_t>(state.range(0)) + 1);
  time_elements(state, [&](DiagramSampler& sampler) {
    sampler.sample();
    measure(sampler.sigma, fenwick);
  });
}

void shuffle(benchmark::State& state) {
  std::mt19937_64 random(1);
  time_elements(state, [&](DiagramSampler& sampler) {
    std::shuffle(sampler.sigma.begin(), sampler.sigma.end(), random);
  });
}

BENCHMARK(record)->Args({100, 50});
BENCHMARK(sample)->Apply([](auto* sizes) {
  for (const int n : {100, 300, 3000, 100'000, 1'000'000, 10'000'000}) sizes->Args({n, n / 2});
});
BENCHMARK(shuffle)->Args({100, 1});

}  // namespace

BENCHMARK_MAIN();
