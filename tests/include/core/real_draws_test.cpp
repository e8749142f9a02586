#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "foata/core/counting_draws.hpp"
#include "foata/core/exponential_reader.hpp"
#include "host/theory/special_functions.hpp"
#include "tests/support/forced_stream.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using Source = DrawSource<Stream<Solo>, uint32_t>;
using Draw = std::function<double(const Source&)>;

constexpr uint64_t kDraws = 500'000;

// Counts between edges that other draws have put all over the law, its far tails included.
class Sampled {
 public:
  explicit Sampled(const Draw& draw) {
    std::vector<double> pilot(4096);
    for (uint64_t k = 0; k < pilot.size(); ++k) pilot[k] = draw(draw_at(stream_of(1, k), 0));
    std::ranges::sort(pilot);
    for (uint64_t k = 0; k < pilot.size(); ++k) {
      if (k % 128 == 64 || k < 4 || k + 4 >= pilot.size()) edges_.push_back(pilot[k]);
    }
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    counts_.resize(edges_.size() + 1);
    for (uint64_t k = 0; k < kDraws; ++k) {
      const double value = draw(draw_at(stream_of(2, k / 8), k % 8));
      ++counts_[static_cast<std::size_t>(std::ranges::lower_bound(edges_, value) - edges_.begin())];
    }
  }

  double fit(const WideFunction& cdf) const {
    std::vector<double> probabilities;
    Wide below = 0;
    for (const double edge : edges_) {
      const Wide before = std::exchange(below, cdf(edge));
      probabilities.push_back(static_cast<double>(below - before));
    }
    probabilities.push_back(static_cast<double>(1 - below));
    return goodness_of_fit(counts_, probabilities);
  }

 private:
  std::vector<double> edges_;
  std::vector<uint64_t> counts_;
};

// cdf(x, 0) is the law, and cdf(x, 0.03) one that is off by about so many standard deviations.
void expect_law(const Draw& draw, const std::function<Wide(Wide x, Wide error)>& cdf) {
  const Sampled sampled(draw);
  EXPECT_GT(sampled.fit([&](Wide x) { return cdf(x, 0); }), kFalseAlarm);
  EXPECT_LT(sampled.fit([&](Wide x) { return cdf(x, 0.03L); }), kFalseAlarm);
}

Wide normal_cdf(Wide x, Wide mean) { return std::erfc((mean - x) / std::sqrt(2.0L)) / 2; }

Wide nearby_gamma_cdf(Wide shape, Wide x, Wide error) {
  if (shape > 1e12) return normal_cdf((x - shape) / std::sqrt(shape), error);
  return gamma_cdf(shape + error * std::min(shape, std::sqrt(shape)), x);
}

Wide log_poisson_mass(Wide k, Wide mean) { return k * std::log(mean) - mean - std::lgamma(k + 1); }

TEST(Elementary, FunctionsKeepTheirStatedPrecision) {
  for (uint64_t k = 0; k < 20'000; ++k) {
    const auto [u, v] = draw_at(stream_of(3, k), 0).uniforms(0);
    const double small = std::ldexp(2 * u - 1, -static_cast<int>(60 * v * v));
    const double any = std::ldexp(1 + u, static_cast<int>(2040 * v) - 1020);
    const double power = 1400 * (u - 0.5);
    const auto expect_close = [](double computed, Wide exact, Wide error = 0x1p-50) {
      ASSERT_LE(std::abs(computed - exact), error * std::abs(exact)) << computed;
    };
    expect_close(log(any), std::log(Wide{any}));
    expect_close(log(1 + small), std::log(Wide{1 + small}));
    expect_close(log1p(small), std::log1p(Wide{small}));
    expect_close(exp(power), std::exp(Wide{power}));
    expect_close(expm1(small), std::expm1(Wide{small}), 0x1p-49);
    Wide series = 0;
    for (int term = 40; term >= 2; --term) series = 1.0L / term - small * series;
    expect_close(log1p_minus_x(small),
                 std::abs(small) < 0.25 ? -square(small) * series : std::log1p(Wide{small}) - small,
                 0x1p-48);
  }
  EXPECT_EQ(exp(-kInfinity), 0);
  EXPECT_EQ(exp(0.0), 1);
  EXPECT_EQ(exp(kInfinity), kInfinity);
}

TEST(RealDraws, ExponentialsAndHalfGammasComeInIndependentPairs) {
  const auto gamma = [](Wide shape) {
    return [shape](Wide x, Wide error) { return nearby_gamma_cdf(shape, x, error); };
  };
  const auto sum = [](const std::array<double, 2>& pair) { return pair[0] + pair[1]; };
  expect_law([](const Source& source) { return draw_exponential(source); }, gamma(1));
  expect_law([&](const Source& source) { return sum(draw_exponentials(source)); }, gamma(2));
  expect_law([](const Source& source) { return draw_half_gammas(source)[1]; }, gamma(0.5));
  expect_law([&](const Source& source) { return sum(draw_half_gammas(source)); }, gamma(1));
}

TEST(RealDraws, ReaderGivesExponentialsAndResumesAnywhere) {
  const auto fourth = [](const Source& source) {
    ExponentialReader reader(source.stream, 4 * source.number_low);
    for (int k = 0; k < 3; ++k) reader.next();
    return reader.next();
  };
  expect_law(fourth, [](Wide x, Wide error) { return nearby_gamma_cdf(1, x, error); });
  EXPECT_EQ(fourth(draw_at(stream_of(4, 5), 1)), ExponentialReader(stream_of(4, 5), 7).next());
}

TEST(RealDraws, NormalsAreStandardInEveryDirection) {
  for (const double angle : {0.0, 0.7, std::numbers::pi / 2}) {
    const auto projection = [x = std::cos(angle), y = std::sin(angle)](const Source& source) {
      const auto normals = draw_normals(source);
      return x * normals[0] + y * normals[1];
    };
    expect_law(projection, normal_cdf);
  }
}

TEST(RealDraws, GammaFitsFromSmallShapesToHugeOnes) {
  for (const double shape : {0.05, 0.5, 0.999, 1.0, 1.001, 1.5, 7.3, 1e6, 1e20}) {
    SCOPED_TRACE(shape);
    expect_law([shape](const Source& source) { return draw_gamma(source, shape); },
               [shape](Wide x, Wide error) { return nearby_gamma_cdf(shape, x, error); });
  }
}

TEST(RealDraws, LogarithmOfGammaFitsWhereGammaUnderflows) {
  for (const double shape : {1e-4, 1e-300}) {
    SCOPED_TRACE(shape);
    expect_law([shape](const Source& source) { return draw_log_gamma(source, shape); },
               [shape](Wide x, Wide error) {
                 const Wide nearby = shape * (1 + error);
                 return x > -100 ? gamma_cdf(nearby, std::exp(x))
                                 : std::exp(nearby * x) / std::tgamma(1 + nearby);
               });
  }
  EXPECT_EQ(draw_gamma(draw_at(stream_of(1, 0), 0), 0.0), 0);
}

TEST(RealDraws, BetaFitsAtBothEnds) {
  for (const auto& [a, b] :
       std::vector<std::pair<double, double>>{{0.5, 0.5}, {0.02, 3}, {4, 1e9}}) {
    SCOPED_TRACE(a);
    const auto cdf = [a = a, b = b](Wide x, Wide error) { return beta_cdf(a * (1 + error), b, x); };
    expect_law([a = a, b = b](const Source& source) { return draw_beta(source, a, b).share; }, cdf);
    expect_law([a = a, b = b](const Source& source) { return draw_beta(source, b, a).rest; }, cdf);
  }
  // So small a pair of shapes tosses a coin.
  expect_law([](const Source& source) { return draw_beta(source, 1e-300, 3e-300).share; },
             [](Wide x, Wide error) { return x < 1 ? 0.75L + error : 1; });
}

TEST(CountingDraws, PoissonFitsFromSmallMeansToHugeOnes) {
  for (const double mean : {0.01, 3.0, 31.9, 32.0, 1000.5, 1e9, kMostCounted}) {
    SCOPED_TRACE(mean);
    expect_law([mean](const Source& source) { return draw_poisson(source, mean); },
               [mean](Wide k, Wide error) {
                 if (mean > 1e8) return normal_cdf((k + 0.5L - mean) / std::sqrt(mean), error);
                 return gamma_tail(k + 1, mean + error * std::sqrt(mean));
               });
  }
  EXPECT_EQ(draw_poisson(draw_at(stream_of(1, 0), 0), 0.0), 0);
}

TEST(CountingDraws, BinomialFitsFromFewTrialsToVeryMany) {
  const std::vector<std::pair<double, double>> cases{
      {1, 0.3}, {63, 0.5}, {64, 0.5}, {200, 0.83}, {1e15, 2e-15}, {1e15, 4e-14}, {1e15, 0.7}};
  for (const auto& [trials, probability] : cases) {
    SCOPED_TRACE(testing::Message() << trials << " trials of " << probability);
    expect_law([n = trials, p = probability](const Source& at) { return draw_binomial(at, n, p); },
               [n = Wide{trials}, p = Wide{probability}](Wide k, Wide error) -> Wide {
                 const Wide deviation = std::sqrt(n * p * (1 - p));
                 if (deviation > 1e4) return normal_cdf((k + 0.5L - n * p) / deviation, error);
                 if (n > 1e12) return gamma_tail(k + 1, n * p + error * deviation);
                 return k < n ? beta_cdf(n - k, k + 1, 1 - p - error * deviation / n) : 1;
               });
  }
  EXPECT_EQ(draw_binomial(draw_at(stream_of(1, 0), 0), 1e15, 0.0), 0);
  EXPECT_EQ(draw_binomial(draw_at(stream_of(1, 0), 0), 1e15, 1.0), 1e15);
  EXPECT_EQ(draw_binomial(draw_at(stream_of(1, 0), 0), 0.0, 0.5), 0);
}

TEST(CountingDraws, HugeCountsHaveUniformLastDigits) {
  std::vector<uint64_t> counts(16);
  for (uint64_t k = 0; k < 100'000; ++k) {
    const Source source = draw_at(stream_of(5, k), 0);
    const double count = k % 2 == 0 ? draw_poisson(source, 1e15) : draw_binomial(source, 1e15, 0.5);
    ++counts[static_cast<uint64_t>(count) % counts.size()];
  }
  EXPECT_GT(goodness_of_fit(counts, std::vector(counts.size(), 1.0 / 16)), kFalseAlarm);
}

TEST(CountingDraws, MassesOfTheRejectionTestAreRight) {
  for (const double mean : {32.0, 77.7, 1000.0}) {
    Wide errors = 0;
    for (int count = 0; count < 4 * mean; ++count) {
      const double k = count;
      errors += std::abs(counting_detail::poisson_mass(k, mean - k) -
                         std::exp(log_poisson_mass(k, mean)));
    }
    EXPECT_LT(errors, 0x1p-49) << mean;
  }
}

// No number of samples would show a hat that dips just below the law over a few counts.
TEST(CountingDraws, HatCoversTheLawAndTheSqueezeLiesUnderIt) {
  for (const double p : {0.0, 0.02, 0.1, 0.25, 0.4, 0.5}) {
    for (int size = 0; size < 120; ++size) {
      const double wanted = counting_detail::kLeastRejectedMean * std::exp(size * size / 1024.0);
      const double n = p > 0 ? std::ceil(wanted / p) : kInfinity;
      const double mean = p > 0 ? n * p : wanted;
      const counting_detail::Hat<double> hat(mean, p);
      for (int point = -499; point < 500; ++point) {
        const double u = point / 1000.0;
        const double steepness = 1 / (0.5 - std::abs(u));
        const double place = mean + 0.5 + hat.offset(u, steepness);
        const double k = std::floor(place);
        if (k < 0 || k > n) continue;
        Wide log_mass = log_poisson_mass(k, mean);
        if (p > 0) log_mass += log_poisson_mass(n - k, n - mean) - log_poisson_mass(n, n);
        const Wide height = std::exp(log_mass) * hat.slope(steepness) / hat.ceiling;
        ASSERT_LT(height, 0.998) << mean << ' ' << p << ' ' << u;
        if (std::abs(u) > hat.kSqueezed) continue;
        ASSERT_GT(height, hat.squeeze + 0.002) << mean << ' ' << p << ' ' << u;
      }
    }
  }
}

TEST(RealDraws, ExtremeWordsGiveValidDraws) {
  for (const uint32_t word : {0U, ~0U, 0x80000000U, 0x7FFFFFFFU}) {
    SCOPED_TRACE(word);
    const auto source = draw_at(ForcedStream{word, word}, 0);
    const auto expect_within = [](double value, double least, double greatest) {
      EXPECT_TRUE(value >= least && value <= greatest) << value << " of at most " << greatest;
    };
    expect_within(draw_uniform(source), 0x1p-53, 1 - 0x1p-53);
    expect_within(draw_exponential(source), 1e-16, 37);
    for (const double normal : draw_normals(source)) expect_within(normal, -9, 9);
    for (const double shape : {1e-300, 1e-4, 0.5, 1.0, 1.5, 2.0, 1e15, 1e300}) {
      expect_within(draw_gamma(source, shape), 0, 2 * shape + 200);
      expect_within(draw_log_gamma(source, shape), -1e303, 700);
      const Split<double> split = draw_beta(source, shape, 1e-4);
      expect_within(split.share, 0, 1);
      EXPECT_DOUBLE_EQ(split.share + split.rest, 1);
    }
    for (const double n : {0.0, 1.0, 31.0, 32.0, 64.0, 1e15}) {
      expect_within(draw_poisson(source, n), 0, 2 * n + 40 * std::sqrt(n));
      for (const double p : {1e-300, 0.3, 0.5, 0.999}) {
        expect_within(draw_binomial(source, n, p), 0, n);
      }
      EXPECT_EQ(draw_binomial(source, n, 0.0), 0);
      EXPECT_EQ(draw_binomial(source, n, 1.0), n);
    }
  }
}

}  // namespace
}  // namespace foata::test
