// Exact uniform, exponential, normal, gamma and beta draws, for any lanes type:
//
//   auto waiting = draw_gamma(draw_at(context.stream, step), shape);
//
// A parameter is a double, or a real that differs from lane to lane; a lane's draw is the same
// either way. Where the words suffice for two independent draws, there is a function for the pair.
#pragma once

#include "foata/core/draw_source.hpp"
#include "foata/core/elementary.hpp"

namespace foata {

// Never 0 or 1.
template <class D>
FOATA_INLINE auto draw_uniform(const D& source) {
  return source.uniforms(0)[0];
}

// With mean 1, and never 0.
template <class D>
FOATA_INLINE auto draw_exponential(const D& source) {
  return -log(draw_uniform(source));
}

template <class D>
FOATA_INLINE std::array<typename D::Real, 2> draw_exponentials(const D& source) {
  auto uniforms = source.uniforms(0);
  return {-log(uniforms[0]), -log(uniforms[1])};
}

// Two standard normals in polar form (Box and Muller).
template <class Real>
struct Polar {
  Real exponential;  // half the square of the radius
  Real sine;         // never 0
  Real cosine;

  FOATA_INLINE std::array<Real, 2> normals() const {
    Real radius = sqrt(exponential + exponential);
    return {radius * sine, radius * cosine};
  }
};

template <class D>
FOATA_INLINE Polar<typename D::Real> draw_polar(const D& source, uint32_t block = 0) {
  using Real = typename D::Real;
  auto words = source.words(block);
  // Half an angle of the right half-plane is small enough for Taylor series. A spare bit reflects.
  Real half = (open_uniform(words[2], words[3]) - 0.5) * (std::numbers::pi / 2);
  Real square = half * half;
  double factorial = 20'922'789'888'000;  // 16!, with the sign of its term
  Real cosine = 1 / factorial;
  Real sine = 1 / (17 * factorial);
  FOATA_UNROLL
  for (int power = 14; power >= 0; power -= 2) {
    factorial /= -(power + 1) * (power + 2);
    cosine = mul_add(cosine, square, 1 / factorial);
    sine = mul_add(sine, square, 1 / ((power + 1) * factorial));
  }
  sine = sine * half;
  Real twice = sine + sine;
  return {.exponential = -log(open_uniform(words[0], words[1])),
          .sine = twice * cosine,
          .cosine = real_from_bits(bits_of(mul_add(-twice, sine, 1.0)) ^ words[3] << 63)};
}

template <class D>
FOATA_INLINE auto draw_normals(const D& source) {
  return draw_polar(source).normals();
}

template <class D>
FOATA_INLINE auto draw_normal(const D& source) {
  return draw_normals(source)[0];
}

// Two of shape 1/2: half the squares of those normals.
template <class D>
FOATA_INLINE std::array<typename D::Real, 2> draw_half_gammas(const D& source) {
  auto polar = draw_polar(source);
  return {polar.sine * polar.sine * polar.exponential,
          polar.cosine * polar.cosine * polar.exponential};
}

// factor * exp(exponent): a gamma variate that cannot underflow. The factor is positive, and the
// exponent at most 0; it is -infinity for the shape 0.
template <class Real>
struct ScaledReal {
  Real factor;
  Real exponent;

  FOATA_INLINE Real value() const {
    return any_lane(exponent < 0.0) ? factor * exp(exponent) : factor;
  }
};

namespace gamma_detail {

// Marsaglia and Tsang (2000), "A simple method for generating gamma variables". A shape below 1 is
// raised by 1, and the draw multiplied by exp(-E / shape). That exponential E costs nothing: it is
// the margin by which the exponential of the acceptance test passed.
template <class D, class Real>
FOATA_OUT_OF_LINE ScaledReal<Real> by_rejection(const D& source, const Real& shape) {
  auto is_raised = shape < 1.0;
  Real centre = select(is_raised, shape + 1.0, shape) - 1.0 / 3;
  Real spread = (1.0 / 3) / sqrt(centre);
  Real root = 1.0;    // of the draw over `centre`
  Real margin = 0.0;  // positive once a lane has accepted
  std::array<Real, 2> normals{};
  std::array<Real, 2> uniforms{};
  FOATA_NO_UNROLL
  for (uint32_t attempt = 0; attempt < kBlocksOfDraw; ++attempt) {
    if (attempt % 2 == 0) {
      normals = draw_polar(source, attempt).normals();
      uniforms = source.uniforms(attempt + 1);
    } else {
      normals[0] = normals[1];
      uniforms[0] = uniforms[1];
    }
    // At the least y, no uniform passes the test.
    Real y = max(normals[0] * spread, 0x1p-53 - 1);
    Real log_ratio = centre * mul_add(y * y, 1.5 - y, 3.0 * log1p_minus_x(y));
    auto is_pending = margin <= 0.0;
    root = select(is_pending, y + 1.0, root);
    margin = select(is_pending, log_ratio - log(uniforms[0]), margin);
    if (!any_lane(margin <= 0.0)) break;
  }
  auto has_accepted = margin > 0.0;
  return {.factor = select(has_accepted, root * root * root, 1.0) * centre,
          .exponent = select(is_raised, select(has_accepted, -margin, -1.0) / abs(shape), 0.0)};
}

// The shapes 1/2, 1 and 3/2, which the diffusions and the uniform simplex use, need no rejection.
template <class D, class Real>
FOATA_OUT_OF_LINE Real by_squares(const D& source, const Real& shape) {
  if (!any_lane(shape != 1.0)) return draw_exponential(source);
  Polar<Real> polar = draw_polar(source);
  Real value = select(shape == 1.0, 1.0, polar.sine * polar.sine) * polar.exponential;
  if (any_lane(shape == 1.5)) {
    value = select(shape == 1.5, value - log(source.uniforms(1)[0]), value);
  }
  return value;
}

}  // namespace gamma_detail

// The gamma law of scale 1. The shape is 0, or from 1e-300 to 1e300.
template <class D>
FOATA_INLINE ScaledReal<typename D::Real> draw_scaled_gamma(const D& source,
                                                            typename D::Real shape) {
  auto is_square = either(either(shape == 0.5, shape == 1.0), shape == 1.5);
  ScaledReal<typename D::Real> gamma{1.0, 0.0};
  if (any_lane(!is_square)) gamma = gamma_detail::by_rejection(source, shape);
  if (any_lane(is_square)) {
    gamma = {select(is_square, gamma_detail::by_squares(source, shape), gamma.factor),
             select(is_square, 0.0, gamma.exponent)};
  }
  return gamma;
}

// At a small shape this may underflow to 0.
template <class D>
FOATA_INLINE auto draw_gamma(const D& source, typename D::Real shape) {
  return draw_scaled_gamma(source, shape).value();
}

// The logarithm of the same draw.
template <class D>
FOATA_INLINE auto draw_log_gamma(const D& source, typename D::Real shape) {
  auto gamma = draw_scaled_gamma(source, shape);
  return log(gamma.factor) + gamma.exponent;
}

// A share and 1 minus it, each to full relative precision.
template <class Real>
struct Split {
  Real share;
  Real rest;
};

// The share is Beta(a, b). One of the shapes may be 0.
template <class D>
FOATA_INLINE Split<typename D::Real> draw_beta(const D& source, typename D::Real a,
                                               typename D::Real b) {
  using Real = typename D::Real;
  auto first = draw_scaled_gamma(source, a);
  auto second = draw_scaled_gamma(source.second(), b);
  Real lead = first.exponent - second.exponent;
  if (any_lane(lead != 0.0)) {
    Real damping = exp(-abs(lead));
    first.factor = first.factor * select(lead < 0.0, damping, 1.0);
    second.factor = second.factor * select(lead < 0.0, 1.0, damping);
  }
  Real total = first.factor + second.factor;
  return {first.factor / total, second.factor / total};
}

}  // namespace foata
