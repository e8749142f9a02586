#include <gtest/gtest.h>

#include <functional>

#include "foata/core/draws.hpp"
#include "foata/models/chains/lazy_fraction.hpp"
#include "host/models/chains/alias_tables.hpp"
#include "tests/host/theory/markov/test_chains.hpp"

namespace foata {
namespace {

using Draw = std::function<uint32_t(uint64_t fraction)>;

// How many of the 2^64 fractions give each outcome. A cell has two at most, which meet somewhere.
std::vector<long double> measure(const Draw& draw, uint32_t bits, uint32_t outcomes) {
  std::vector<long double> masses(outcomes);
  const uint64_t width = uint64_t{1} << (64 - bits);
  for (uint64_t cell = 0; cell < uint64_t{1} << bits; ++cell) {
    const uint64_t first = cell * width;
    uint64_t own = 1;
    for (uint64_t stride = width / 2; stride > 0; stride /= 2) {
      if (draw(first + own - 1 + stride) == draw(first)) own += stride;
    }
    masses.at(draw(first)) += own;
    masses.at(draw(first + width - 1)) += width - own;
  }
  return masses;
}

void expect_row(const Chain& chain, uint32_t state, const Draw& draw, uint32_t bits) {
  const std::vector<long double> masses = measure(draw, bits, chain.size());
  std::vector<double> row(chain.size());
  long double total = 0;
  for (const Transition& step : chain.row(state)) total += row[step.to] = step.probability;
  long double error = 0;
  for (uint32_t to = 0; to < chain.size(); ++to) {
    error += masses[to] * 0x1p-64L - row[to] / total;
    EXPECT_LT(std::abs(error), 0x1p-58) << state << " to " << to;
    EXPECT_TRUE(row[to] > 0 || masses[to] == 0) << state << " to " << to;
  }
}

TEST(Alias, GivesEachTransitionItsProbabilityAndNoneToAZero) {
  for (const Chain& chain :
       {markov::chain_of({{1}}), markov::two_fates_chain(), markov::random_chain(37, 20, 1),
        markov::chain_of(std::vector(10, std::vector(10, 0.1))),
        markov::chain_of({{0, 1e-15, 1}, {1, 1e-300, 0}, {0, 1, 0}})}) {
    std::vector<uint32_t> dense_words;
    std::vector<uint32_t> sparse_words;
    const DenseAlias dense = write_dense_alias(chain, dense_words);
    const SparseAlias sparse = write_sparse_alias(chain, sparse_words);
    for (uint32_t state = 0; state < chain.size(); ++state) {
      expect_row(
          chain, state, [&](uint64_t u) { return dense.exact(dense_words.data(), state, u); },
          dense.bits);
      expect_row(
          chain, state, [&](uint64_t u) { return sparse.exact(sparse_words.data(), state, u); },
          32 - sparse_words[state] % 32);
    }
  }
}

TEST(LazyFraction, FollowsTheStreamPastItsFirst2To32Blocks) {
  const Stream<Solo> stream = stream_of(7, 11);
  for (const uint64_t first : {uint64_t{1}, (uint64_t{1} << 32) + 2, (uint64_t{3} << 34) + 3}) {
    uint32_t visits = 0;
    for_each_fraction<Shape::lanes>(stream, first, 9, [&](uint32_t k, const auto& fraction) {
      const uint64_t step = first + k;
      EXPECT_EQ(widen(fraction.leading) << 32 | fraction.trailing(),
                fractions(stream, step / 4)[step % 4]);
      EXPECT_EQ(k, visits++);
    });
    EXPECT_EQ(visits, 9);
  }
  EXPECT_NE(fractions(stream, uint64_t{1} << 32), fractions(stream, 0));
}

}  // namespace
}  // namespace foata
