// Exact Poisson and binomial draws, for any lanes type, as reals; see continuous_draws.hpp.
//
// A small mean is drawn by inversion. A large one is drawn by transformed rejection (Hörmann, 1993,
// "The generation of binomial random variates"), with probabilities in a form that does not cancel.
#pragma once

#include "foata/core/draw_source.hpp"
#include "foata/core/elementary.hpp"

namespace foata {

// The greatest mean, and the most trials: every count is then a double.
inline constexpr double kMostCounted = 1e15;

namespace counting_detail {

inline constexpr double kLeastRejectedMean = 32;
// Below that mean, the probabilities have stopped adding to their sum by this count.
inline constexpr uint32_t kMostInverted = 128;

// P(count) under the Poisson law of mean count + excess, by Stirling's series. That errs for the
// smallest counts, but at the means of the rejection method by less than 2^-52 in all.
template <class Real>
FOATA_OUT_OF_LINE Real poisson_mass(const Real& count, const Real& excess) {
  Real inverse = 1.0 / max(count, 1.0);
  Real square = inverse * inverse;
  Real series = mul_add(square, -1.0 / 1188, 1.0 / 1680);
  series =
      mul_add(mul_add(mul_add(series, square, -1.0 / 1260), square, 1.0 / 360), square, -1.0 / 12);
  Real exponent =
      mul_add(count, log1p_minus_x(max(excess * inverse, 0x1p-53 - 1)), series * inverse);
  auto is_zero = count == 0.0;
  return exp(select(is_zero, -excess, exponent)) *
         select(is_zero, 1.0, sqrt(inverse * (0.5 * std::numbers::inv_pi)));
}

// Maps a uniform u in (-1/2, 1/2) to mean + 1/2 + offset(u), whose whole part is the candidate. For
// the binomial law, and with p = 0 for Poisson's, mass(candidate) * slope(u) is at most `ceiling`,
// and at least `ceiling * squeeze` while |u| <= kSqueezed.
template <class Real>
struct Hat {
  static constexpr double kSqueezed = 0.43;
  Real linear;
  Real tail;
  Real ceiling;
  Real squeeze;

  FOATA_INLINE Hat(Real mean, Real p)
      : linear(mul_add(sqrt(mul_add(-mean, p, mean)), 2.53, 1.15)),
        tail(mul_add(linear, 0.0248, mul_add(p, 0.01, -0.0873))) {
    Real inverse = 1.0 / linear;
    ceiling = mul_add(inverse, 2.1, 1.13);
    squeeze = mul_add(inverse, -4.3, 0.92);
  }

  // `steepness` is 1 / (1/2 - |u|).
  FOATA_INLINE Real offset(Real u, Real steepness) const {
    return mul_add(tail + tail, steepness, linear) * u;
  }
  FOATA_INLINE Real slope(Real steepness) const {
    return mul_add(tail * steepness, steepness, linear);
  }
};

template <class D, class Real, class Mass>
FOATA_INLINE Real by_rejection(const D& source, Real mean, Real p, Real most, Mass mass) {
  auto is_pending = mean >= kLeastRejectedMean;
  Hat<Real> hat(max(mean, kLeastRejectedMean), p);
  // Apart from the whole part, a huge mean does not round the offset.
  Real whole = floor(mean);
  Real fraction = mean - whole + 0.5;
  Real count = whole;
  FOATA_NO_UNROLL
  for (uint32_t attempt = 0; attempt < kBlocksOfDraw; ++attempt) {
    auto uniforms = source.uniforms(attempt);
    Real u = uniforms[0] - 0.5;
    Real steepness = 1.0 / (0.5 - abs(u));
    Real candidate = whole + floor(hat.offset(u, steepness) + fraction);
    auto passes = both(abs(u) <= hat.kSqueezed, uniforms[1] <= hat.squeeze);
    if (any_lane(both(is_pending, !passes))) {
      Real possible = min(max(candidate, 0.0), most);
      Real height = mass(possible) * hat.slope(steepness);
      passes = either(passes, both(possible == candidate, uniforms[1] * hat.ceiling <= height));
    }
    count = select(both(is_pending, passes), candidate, count);
    is_pending = both(is_pending, !passes);
    if (!any_lane(is_pending)) break;
  }
  return count;
}

// `mass` is P(0), and growth(k) is (k + 1) P(k + 1) / P(k). Lanes of a large mean get 0.
template <class D, class Real, class Growth>
FOATA_INLINE Real by_inversion(const D& source, Real mean, Real mass, Growth growth) {
  Real uniform = select(mean < kLeastRejectedMean, source.uniforms(0)[0], 0.0);
  Real cumulative = mass;
  Real count = 0.0;
  FOATA_NO_UNROLL
  for (uint32_t step = 0; step < kMostInverted; ++step) {
    const double k = step;
    mass = mass * (growth(k) * (1 / (k + 1)));
    Real next = cumulative + mass;
    // Rounding may leave the sum short of the uniform for good.
    auto goes_on = cumulative < min(uniform, next);
    if (!any_lane(goes_on)) break;
    count = select(goes_on, k + 1, count);
    cumulative = next;
  }
  return count;
}

}  // namespace counting_detail

// For a mean from 0 to kMostCounted.
template <class D>
FOATA_OUT_OF_LINE typename D::Real draw_poisson(const D& source, const typename D::Real& mean) {
  using namespace counting_detail;
  using Real = typename D::Real;
  auto is_small = mean < kLeastRejectedMean;
  Real count = 0.0;
  if (any_lane(!is_small)) {
    count = by_rejection(source, mean, Real(0.0), Real(4 * kMostCounted),
                         [&](const Real& k) { return poisson_mass(k, mean - k); });
  }
  if (any_lane(is_small)) {
    Real small = by_inversion(source, mean, exp(-mean), [&](double /*k*/) { return mean; });
    count = select(is_small, small, count);
  }
  return count;
}

// For a whole number of trials up to kMostCounted, and a probability from 0 to 1.
template <class D>
FOATA_OUT_OF_LINE typename D::Real draw_binomial(const D& source, const typename D::Real& trials,
                                                 const typename D::Real& probability) {
  using namespace counting_detail;
  using Real = typename D::Real;
  Real p = min(probability, 1.0 - probability);
  Real mean = trials * p;
  auto is_small = mean < kLeastRejectedMean;
  Real count = 0.0;
  if (any_lane(!is_small)) {
    // The law of one Poisson count given its sum with another.
    Real scale = 1.0 / poisson_mass(trials, Real(0.0));
    count = by_rejection(source, mean, p, trials, [&](const Real& k) {
      Real excess = mul_add(trials, p, -k);
      return poisson_mass(k, excess) * poisson_mass(trials - k, -excess) * scale;
    });
  }
  if (any_lane(is_small)) {
    Real odds = p / (1.0 - p);
    Real small = by_inversion(source, mean, exp(trials * log1p(-p)),
                              [&](double k) { return (trials - k) * odds; });
    count = select(is_small, small, count);
  }
  return select(probability > 0.5, trials - count, count);
}

}  // namespace foata
