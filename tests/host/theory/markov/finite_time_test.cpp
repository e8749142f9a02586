#include "host/theory/markov/finite_time.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/theory/markov/examples.hpp"
#include "host/theory/markov/mixing.hpp"
#include "host/theory/markov/passage_law.hpp"
#include "host/theory/markov/spectrum.hpp"
#include "host/theory/markov/stationary.hpp"
#include "tests/host/theory/markov/test_chains.hpp"

namespace foata::markov {
namespace {

constexpr std::uint64_t kBillion = 1'000'000'000;

Values law_from_first(const Chain& chain, std::uint64_t time, double budget = kAmpleBudget) {
  return answered(law_at(chain, point_mass(chain, 0), time, budget));
}

Values worst(const Chain& chain, const Times& times) {
  return worst_distances(chain, stationary_laws(chain, classify(chain)), times);
}

std::optional<std::uint64_t> mixes_at(const Chain& chain, double epsilon) {
  return mixing_time(chain, classify(chain), epsilon);
}

std::optional<std::uint64_t> exponent(const Chain& chain) {
  return primitivity_exponent(chain, classify(chain));
}

double modulus(const Chain& chain) { return second_eigenvalue_modulus(chain, classify(chain)); }

TEST(MarkovFiniteTime, MatchesThePublishedIterates) {
  const Chain mixing = example_chain("mixing");
  EXPECT_EQ(answered(laws_at(mixing, {1, 0, 0}, Times{0, 1, 3, 3, 4}, kAmpleBudget)),
            (std::vector<Values>{{1, 0, 0},
                                 {0.5, 0.5, 0},
                                 {0.625, 0.125, 0.25},
                                 {0.625, 0.125, 0.25},
                                 {0.5625, 0.3125, 0.125}}));
  EXPECT_EQ(law_from_first(example_chain("cyclic"), 3), (Values{0, 0, 0, 0.5, 0, 0.5}));
  EXPECT_THROW(laws_at(mixing, {1, 0, 0}, Times{2, 1}, kAmpleBudget), BadInput);
}

TEST(MarkovFiniteTime, ReachesHugeTimesOnATinyBudget) {
  EXPECT_EQ(law_from_first(example_chain("cyclic"), kBillion, 1e5), (Values{0, 1, 0, 0, 0, 0}));
  EXPECT_TRUE(are_close(law_from_first(example_chain("mixing"), UINT64_MAX, 1e5), {.5, .25, .25}));
  EXPECT_TRUE(is_close(law_from_first(flip_chain(1e-18), kBillion * kBillion)[1],
                       (1 - std::exp(-2.0)) / 2));
}

TEST(MarkovFiniteTime, MatchesPlainSteppingOnRandomChains) {
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    const Chain chain = random_chain(2 + seed, 1 + seed % 3, seed);
    const std::uint64_t burn_in = seed % 4 * 37;
    const std::uint64_t steps = 300 + seed;
    Values law = point_mass(chain, 0);
    Values occupancy(chain.size());
    for (std::uint64_t time = 1; time <= steps; ++time) {
      law = naive_step(chain, law);
      for (std::size_t state = 0; time > burn_in && state < law.size(); ++state) {
        occupancy[state] += law[state] / static_cast<double>(steps - burn_in);
      }
    }
    EXPECT_TRUE(are_close(law_from_first(chain, steps), law, 1e-12)) << seed;
    const auto actual = mean_occupancy(chain, point_mass(chain, 0), burn_in, steps, kAmpleBudget);
    EXPECT_TRUE(are_close(answered(actual), occupancy, 1e-12)) << seed;
  }
  EXPECT_THROW(mean_occupancy(ring(2), {1, 0}, 5, 5, kAmpleBudget), BadInput);
}

TEST(MarkovFiniteTime, StopsSteppingOnceTheLawRepeats) {
  const Chain quick = random_chain(500, 20, 1);
  EXPECT_TRUE(
      are_close(law_from_first(quick, kBillion, 1e8), stationary_laws(quick, classify(quick))));
  const Chain periodic = ring(100);
  EXPECT_EQ(law_from_first(periodic, kBillion + 7, 1e7), point_mass(periodic, 7));
  Values occupancy(100, 1e7 / (1e9 + 1));
  occupancy[6] = (1e7 + 1) / (1e9 + 1);
  const auto actual = mean_occupancy(periodic, point_mass(periodic, 0), 5, kBillion + 6, 1e7);
  EXPECT_TRUE(are_close(answered(actual), occupancy));
}

TEST(MarkovFiniteTime, DeclinesAJobOverBudget) {
  const Chain slow = walk(1000, [](std::uint32_t) { return 0.5; });
  const Values start = point_mass(slow, 0);
  EXPECT_FALSE(law_at(slow, start, kBillion, 1e6));
  EXPECT_FALSE(passage_law(slow, start, States{999}, Passage::kHitting, kBillion, 1e6));
}

TEST(MarkovPassageLaw, TellsHittingFromReturning) {
  const Chain chain = example_chain("mixing");
  const auto law = [&](Passage passage, std::uint64_t horizon) {
    return answered(passage_law(chain, {1, 0, 0}, States{0}, passage, horizon, kAmpleBudget))
        .probabilities;
  };
  EXPECT_EQ(law(Passage::kHitting, 5), Values{1});
  EXPECT_EQ(law(Passage::kReturn, 2), (Values{0, 0.5, 0}));
  EXPECT_EQ(law(Passage::kReturn, kBillion), (Values{0, 0.5, 0, 0.5}));
  EXPECT_EQ(finished_by(chain, {1, 0, 0}, States{0}, Passage::kReturn, {1, 2, 3}, kAmpleBudget),
            (Values{0.5, 0.5, 1}));
}

TEST(MarkovPassageLaw, LeavesOutUnfinishedPaths) {
  const DiscreteLaw law = answered(
      passage_law(two_fates_chain(), {1, 0, 0, 0}, States{3}, Passage::kHitting, kBillion, 1e4));
  EXPECT_EQ(law.probabilities, (Values{0, 0.75}));
  const auto rare =
      finished_by(flip_chain(1e-9), {1, 0}, States{1}, Passage::kHitting, {1, kBillion}, 1e4);
  EXPECT_TRUE(are_close(answered(rare), {1e-9, -std::expm1(1e9 * std::log1p(-1e-9))}));
}

TEST(MarkovMixing, MatchesKnownDistances) {
  Times times(9);
  std::iota(times.begin(), times.end(), 0);
  const Chain mixing = example_chain("mixing");
  EXPECT_TRUE(
      are_close(worst(mixing, times), {.75, .75, .5, .25, .25, .125, .125, 3. / 32, 3. / 64}));
  EXPECT_TRUE(are_close(worst(wielandt_chain(4), {0, 4, 8}), {6. / 7, 4. / 7, 9. / 28}));
  EXPECT_TRUE(
      are_close(worst(example_chain("cyclic"), {0, 1, 2, kBillion}), {1, 5. / 6, 2. / 3, 2. / 3}));
  EXPECT_TRUE(are_close(worst(ring(100), {1, 3}), {0.99, 0.99}));
  EXPECT_EQ(distances_from(mixing, {1, 0, 0}, {.5, .25, .25}, Times{0, 3}, kAmpleBudget),
            (Values{0.5, 0.125}));
  EXPECT_THROW(worst(ring(2000), {kBillion}), BadInput);
}

TEST(MarkovMixing, MatchesKnownMixingTimes) {
  EXPECT_EQ(mixes_at(example_chain("mixing"), 0.75), 0);
  EXPECT_EQ(mixes_at(example_chain("mixing"), 0.25), 3);
  EXPECT_EQ(mixes_at(example_chain("mixing"), 0.01), 13);
  EXPECT_EQ(mixes_at(wielandt_chain(4), 0.25), 9);
  EXPECT_EQ(mixes_at(wielandt_chain(4), 0.01), 34);
  EXPECT_EQ(mixes_at(flip_chain(0.1), 0.32), 2);
  EXPECT_EQ(mixes_at(flip_chain(1e-9), 0.25), 346'573'590);
  EXPECT_FALSE(mixes_at(example_chain("cyclic"), 0.25));
  EXPECT_FALSE(mixes_at(two_fates_chain(), 0.25));
  EXPECT_THROW(mixes_at(flip_chain(0.1), 0), BadInput);
  EXPECT_THROW(mixes_at(flip_chain(1e-30), 0.25), BadInput);
}

TEST(MarkovMixing, FindsThePrimitivityExponent) {
  EXPECT_EQ(exponent(example_chain("mixing")), 4);
  EXPECT_EQ(exponent(chain_of({{1}})), 1);
  for (const std::uint32_t size : {2, 4, 63, 64, 65, 130}) {
    EXPECT_EQ(exponent(wielandt_chain(size)), (size - 1) * (size - 1) + 1);
  }
  EXPECT_FALSE(exponent(example_chain("cyclic")));
  EXPECT_THROW(exponent(wielandt_chain(kMostStatesForPowers + 1)), BadInput);
}

TEST(MarkovMixing, FindsTheSecondEigenvalue) {
  EXPECT_TRUE(is_close(modulus(example_chain("mixing")), std::sqrt(0.5)));
  EXPECT_TRUE(is_close(modulus(wielandt_chain(4)), 0.878546815113, 1e-11));
  EXPECT_TRUE(is_close(modulus(chain_of({{9, 1, 0}, {0, 1, 1}, {0, 1, 1}})), 0.9));
  EXPECT_TRUE(is_close(modulus(walk(200, [](std::uint32_t) { return 0.1; })),
                       0.6 * std::cos(std::numbers::pi / 200), 1e-12));
  EXPECT_EQ(modulus(example_chain("cyclic")), 1);
  EXPECT_THROW(modulus(wielandt_chain(kLargestClassForEigenvalues + 1)), BadInput);
}

// The eigenvalues of a circulant matrix are the Fourier transform of its first row.
TEST(MarkovMixing, FindsTheSecondEigenvalueAmongHundredsOfComplexOnes) {
  constexpr std::uint32_t kSize = 211;
  for (const std::uint32_t degree : {2U, 5U, 400U}) {
    const Chain source = random_chain(kSize, degree, degree);
    std::vector<Values> rows(kSize, Values(kSize));
    double expected = 0;
    for (std::uint32_t k = 0; k < kSize; ++k) {
      std::complex<double> eigenvalue;
      for (const Transition& step : source.row(0)) {
        rows[k][(k + step.to) % kSize] = step.probability;
        eigenvalue +=
            std::polar(step.probability, 2 * std::numbers::pi * (k * step.to % kSize) / kSize);
      }
      if (k > 0) expected = std::max(expected, std::abs(eigenvalue));
    }
    EXPECT_TRUE(is_close(modulus(chain_of(rows)), expected, 1e-12)) << degree;
  }
}

TEST(MarkovMixing, FindsASecondEigenvalueThatIsRepeatedHundredsOfTimes) {
  std::vector<Values> rows(200, Values(200, 1));
  for (std::size_t k = 0; k < rows.size(); ++k) rows[k][k] += 600;
  EXPECT_TRUE(is_close(modulus(chain_of(rows)), 0.75, 1e-12));
}

// The last 8 tosses of a coin that repeats itself with probability (1 + memory) / 2. Beside 1 and
// `memory`, all its eigenvalues are 0, in long Jordan blocks.
Chain window_chain(double memory) {
  std::vector<Values> rows(256, Values(256));
  for (std::size_t k = 0; k < rows.size(); ++k) {
    rows[k][2 * k % 256 + k % 2] = 1 + memory;
    rows[k][2 * k % 256 + 1 - k % 2] = 1 - memory;
  }
  return chain_of(rows);
}

// It waits, or else wins or loses a fair game. Beside 1, all its eigenvalues are 1/2.
Chain lazy_winning_streak(std::size_t size) {
  std::vector<Values> rows(size, Values(size));
  for (std::size_t k = 0; k < size; ++k) {
    rows[k][k] += 2;
    rows[k][0] += 1;
    rows[k][std::min(k + 1, size - 1)] += 1;
  }
  return chain_of(rows);
}

TEST(MarkovMixing, GivesNoSecondEigenvalueThatRoundingHasMade) {
  EXPECT_NEAR(modulus(window_chain(0.1)), 0.1, 1e-8);
  EXPECT_NEAR(modulus(lazy_winning_streak(3)), 0.5, 1e-7);
  EXPECT_THROW(modulus(window_chain(0)), BadInput);
  for (const std::size_t size : {12, 60, 256}) {
    EXPECT_THROW(modulus(lazy_winning_streak(size)), BadInput) << size;
  }
}

}  // namespace
}  // namespace foata::markov
