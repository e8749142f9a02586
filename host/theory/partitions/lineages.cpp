// The classical series for this law alternates, and loses 0.7 / T digits. It serves only where few
// lines are left. Otherwise the Laplace transform in T of each probability,
//
//   1 / (rate(m) + z) * product over j > m of rate(j) / (rate(j) + z),
//
// is inverted by the trapezoid rule along a vertical line, where nothing cancels.
#include "host/theory/partitions/lineages.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "host/theory/numerics.hpp"

namespace foata {
namespace {

using WideComplex = std::complex<Wide>;
using std::uint64_t;

constexpr Wide kNegligibleTerm = 1e-21L;

struct Descent {
  Wide total_weight;
  Wide time;

  Wide rate(Wide lines) const { return lines * (total_weight + (lines - 1)) / 2; }
  // About the mean number of lines, whose variance is no larger.
  Wide typical() const {
    const Wide excess = total_weight - 1;
    return excess == 0 ? 2 / time : excess / std::expm1(excess * time / 2);
  }
};

// The library's division guards against overflow, and is several times slower.
WideComplex inverse(const WideComplex& z) {
  return std::conj(z) * (1 / (square(z.real()) + square(z.imag())));
}

std::vector<Wide> by_series(const Descent& descent, uint64_t last) {
  const Wide weight = descent.total_weight;
  std::vector<Wide> law(last + 1);
  law[0] = 1;
  for (uint64_t j = 1; j <= 2 * last; ++j) {
    // Term j of P(m) is (-1)^(j - m) (A + 2 j - 1) (A + m)_(j - 1) exp(-rate(j) T) / (m! (j - m)!).
    Wide term = std::exp(-descent.rate(j) * descent.time) * (weight + 2 * j - 1) / j;
    for (uint64_t k = 1; k < j; ++k) term *= (weight + j + k - 1) / k;
    for (uint64_t m = j; m > 0; --m) {
      if (m <= last) law[m] += term;
      term *= j == 1 ? -1 : -(weight + (m - 1)) * m / ((weight + (m + j - 2)) * (j - m + 1));
    }
    law[0] += term;
  }
  return law;
}

// The product over j > top of rate(j) / (rate(j) + z), for |z| up to a quarter of rate(top).
class FarProduct {
 public:
  FarProduct(const Descent& descent, uint64_t top) : scale_(descent.rate(top)) {
    constexpr uint64_t kTerms = uint64_t{1} << 62;
    for (std::size_t p = 1; p <= sums_.size(); ++p) {
      // Past so many times `top`, the higher powers add nothing.
      const uint64_t terms = p > 6 ? 32 * top : kTerms;
      sums_[p - 1] = smooth_sum(terms, [&](Wide j) {
        return std::pow(scale_ / descent.rate(top + j), static_cast<int>(p));
      });
    }
    sums_[0] += 2 * scale_ / (kTerms + top);
  }

  // Times exp(z time), which alone could overflow.
  WideComplex at(const WideComplex& z, Wide time) const {
    WideComplex series = 0;
    for (std::size_t p = sums_.size(); p > 0; --p) {
      series = (series + sums_[p - 1] / p) * (-z / scale_);
    }
    return std::exp(series + z * time);
  }

 private:
  Wide scale_;
  std::array<Wide, 36> sums_{};
};

std::vector<Wide> by_inversion(const Descent& descent, uint64_t first, uint64_t last) {
  // The rule adds the probabilities at times that are whole periods away. With many lines those are
  // 0 after a short period; otherwise they are damped, and the earlier ones fall before time 0.
  const bool is_narrow = first > 700;
  const Wide period = is_narrow ? 1.5L * (last - first) / descent.rate(first) : 8 * descent.time;
  const Wide damping = is_narrow ? 0 : 44 / period;
  const Wide step = 2 * std::numbers::pi_v<Wide> / period;

  // By this frequency, `span` factors alone have made every product negligible.
  const uint64_t span = std::max<uint64_t>(last / 3, 64);
  const Wide highest = descent.rate(last + span) * std::sqrt(std::expm1(100.0L / span));
  uint64_t top = last;
  while (descent.rate(top) < 4 * (highest + damping)) ++top;
  const FarProduct far(descent, top);

  std::vector<Wide> law(last - first + 1);
  Wide size = 1;
  for (uint64_t k = 0; k * step < highest && size > kNegligibleTerm; ++k) {
    const WideComplex z(damping, k * step);
    WideComplex product = far.at(z, descent.time) * ((k == 0 ? 1 : 2) / period);
    for (uint64_t m = top + 1; m-- > first;) {
      const Wide rate = descent.rate(m);
      if (m == last) size = std::abs(product) * period;
      product *= inverse(rate + z);
      if (m <= last) law[m - first] += product.real();
      product *= rate;
    }
  }
  return law;
}

}  // namespace

DiscreteLaw lineage_law(double total_weight, double time) {
  const Descent descent{total_weight, time};
  const Wide typical = descent.typical();
  const Wide reach = 9.5L * std::sqrt(typical) + 20;
  const auto first = static_cast<uint64_t>(std::max(typical - reach, Wide{0}));
  const auto last = static_cast<uint64_t>(typical + reach);
  std::vector<Wide> masses =
      typical <= 3 ? by_series(descent, last) : by_inversion(descent, first, last);
  // Without weights, the last line never ends.
  if (total_weight == 0 && first == 0) masses[0] = 0;
  for (Wide& mass : masses) mass = std::max(mass, Wide{0});

  constexpr Wide kTail = 0x1p-56L;
  auto begin = masses.begin();
  auto end = masses.end();
  for (Wide sum = 0; (sum += *begin) < kTail;) ++begin;
  for (Wide sum = 0; (sum += *(end - 1)) < kTail;) --end;
  return {first + static_cast<uint64_t>(begin - masses.begin()), {begin, end}};
}

}  // namespace foata
