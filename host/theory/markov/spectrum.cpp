#include "host/theory/markov/spectrum.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <string>

#include "foata/core/error.hpp"
#include "host/theory/markov/matrix.hpp"
#include "host/theory/markov/stationary.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

// Rows may sum to less than 1. Elimination reads what is missing as a loop.
Chain without_steps_between_classes(const Chain& chain, const Classes& classes) {
  Chain blocks{.names = chain.names, .row_starts = {0}, .transitions = {}};
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) {
      if (classes.index_of_state[step.to] == classes.index_of_state[state]) {
        blocks.transitions.push_back(step);
      }
    }
    blocks.row_starts.push_back(blocks.transitions.size());
  }
  return blocks;
}

std::vector<Magnitude> laws_of_blocks(const Chain& blocks, const Classes& classes,
                                      std::span<const double> known_law) {
  const bool suffices = classes.all.size() == 1 && !known_law.empty() &&
                        std::ranges::min(known_law) >= std::numeric_limits<double>::min();
  if (!suffices) return stationary_magnitudes(blocks, classify(blocks));
  return {known_law.begin(), known_law.end()};
}

// A closed class loses its eigenvalue 1, whose vector on either side is the root of the law.
Matrix balanced_block(const Chain& blocks, const StateClass& state_class,
                      const std::vector<Magnitude>& law) {
  const std::vector<std::uint32_t>& states = state_class.states;
  std::vector<double> roots(states.size());
  for (std::size_t k = 0; state_class.closed && k < states.size(); ++k) {
    roots[k] = std::sqrt(law[states[k]].to_double());
  }
  Matrix block(states.size(), states.size());
  for (std::size_t k = 0; k < states.size(); ++k) {
    std::ranges::transform(roots, block[k].begin(), [&](double root) { return -root * roots[k]; });
    for (const Transition& step : blocks.row(states[k])) {
      const Magnitude reversed = Magnitude(step.probability) * law[states[k]] / law[step.to];
      block[k].begin()[std::ranges::lower_bound(states, step.to) - states.begin()] +=
          std::sqrt(step.probability) * std::sqrt(reversed.to_double());
    }
  }
  return block;
}

// Eigen stores by columns, so it sees the transpose.
Eigen::Map<Eigen::MatrixXd> transpose_of(Matrix& matrix) {
  return {matrix.data(), static_cast<Eigen::Index>(matrix.columns()),
          static_cast<Eigen::Index>(matrix.rows())};
}

// The real Schur form has a 1 x 1 block for each real eigenvalue, and for each conjugate pair a
// 2 x 2 block whose determinant is the squared modulus.
double radius_by_schur(const Eigen::MatrixXd& matrix) {
  const Eigen::RealSchur<Eigen::MatrixXd> schur(matrix, /*computeU=*/false);
  if (schur.info() != Eigen::Success) throw Fault("the eigenvalues did not converge");
  const Eigen::MatrixXd& form = schur.matrixT();
  double radius = 0;
  for (Eigen::Index k = 0; k < form.rows(); ++k) {
    if (k + 1 == form.rows() || form(k + 1, k) == 0) {
      radius = std::max(radius, std::abs(form(k, k)));
    } else {
      const double determinant = form(k, k) * form(k + 1, k + 1) - form(k, k + 1) * form(k + 1, k);
      radius = std::max(radius, std::sqrt(std::abs(determinant)));
      ++k;
    }
  }
  return radius;
}

// Entries between -1 and 1, from a fixed seed, so that no answer varies.
Matrix noise(std::size_t rows, std::size_t columns) {
  Matrix matrix(rows, columns);
  std::mt19937_64 generator;
  for (double& entry : transpose_of(matrix).reshaped()) {
    entry = 0x1p-63 * static_cast<double>(generator()) - 1;
  }
  return matrix;
}

constexpr std::size_t kProbes = 64;

// If the matrix has a rank below kProbes, to within rounding: one that size, with the same nonzero
// eigenvalues. Random combinations of the rows show the rank, and span them all.
std::optional<Eigen::MatrixXd> compressed(const Matrix& matrix, const Matrix& probes) {
  constexpr double kNegligibleShare = 1e-13;
  Matrix images = product(probes, matrix);
  const Eigen::HouseholderQR<Eigen::MatrixXd> factors(transpose_of(images));
  const Eigen::VectorXd novelties = factors.matrixQR().diagonal().cwiseAbs();
  if (novelties.tail(4).maxCoeff() > kNegligibleShare * novelties[0]) return std::nullopt;
  const Eigen::MatrixXd basis =
      factors.householderQ() * Eigen::MatrixXd::Identity(factors.rows(), factors.cols());
  transpose_of(images) = basis;
  Matrix moved = product(images, matrix);
  return basis.transpose() * transpose_of(moved);
}

// Empty if too many eigenvalues are too near the largest in modulus, or if some power is so much
// larger than its own radius that rounding it could move that.
std::optional<double> radius_by_squaring(Matrix power) {
  constexpr int kMostSquarings = 20;
  constexpr double kMostExcess = 100;
  // The product of two smaller entries could be subnormal, and slow.
  constexpr double kLeastEntry = 1e-150;
  const Matrix probes = noise(kProbes, power.rows());
  double scale = 1;  // the radius is this, times the 2^k-th root of that of `power`
  double least_trusted = 0;
  for (int k = 0; k <= kMostSquarings; ++k) {
    if (k > 0) power = product(power, power);
    const double root = std::ldexp(1, -k);
    auto entries = transpose_of(power).array();
    const double largest = entries.abs().maxCoeff();
    if (largest == 0) return 0;
    entries = (entries.abs() < kLeastEntry * largest).select(0, entries / largest);
    scale *= std::pow(largest, root);
    least_trusted = std::max(least_trusted, scale / std::pow(kMostExcess, root));
    if (const auto small = compressed(power, probes)) {
      const double radius = scale * std::pow(radius_by_schur(*small), root);
      return radius >= least_trusted ? std::optional(radius) : std::nullopt;
    }
  }
  return std::nullopt;
}

struct Radius {
  double value = 0;
  double disturbed = 0;  // by a hundred times the rounding, unless that is known to be harmless
};

Radius spectral_radius(Matrix matrix) {
  constexpr double kDisturbance = 1e-14;
  if (matrix.rows() > 2 * kProbes) {
    if (const auto radius = radius_by_squaring(matrix)) return {*radius, *radius};
  }
  const auto entries = transpose_of(matrix);
  const double radius = radius_by_schur(entries);
  if (entries.isApprox(entries.transpose())) return {radius, radius};
  Matrix disturbance = noise(matrix.rows(), matrix.rows());
  return {radius, radius_by_schur(entries + kDisturbance * transpose_of(disturbance))};
}

}  // namespace

double second_eigenvalue_modulus(const Chain& chain, const Classes& classes,
                                 std::span<const double> known_law) {
  if (!classes.has_unique_limit()) return 1;
  if (chain.size() == 1) return 0;
  Wide work = 0;
  for (const StateClass& state_class : classes.all) work += cube(state_class.states.size());
  if (work > cube(kLargestClassForEigenvalues)) {
    throw BadInput("eigenvalues are found for at most " +
                   std::to_string(kLargestClassForEigenvalues) +
                   " states, or smaller classes of the same total cost; this chain has " +
                   std::to_string(chain.size()));
  }

  const Chain blocks = without_steps_between_classes(chain, classes);
  const std::vector<Magnitude> law = laws_of_blocks(blocks, classes, known_law);
  Radius modulus;
  for (const StateClass& state_class : classes.all) {
    const Radius own = spectral_radius(balanced_block(blocks, state_class, law));
    modulus = {std::max(modulus.value, own.value), std::max(modulus.disturbed, own.disturbed)};
  }
  if (std::abs(modulus.disturbed - modulus.value) > kMostEigenvalueDoubt) {
    throw BadInput(
        "rounding alone would move it, as it does where many eigenvalues share an eigenvector; "
        "the mixing times are not affected");
  }
  return std::min(modulus.value, 1.0);
}

}  // namespace foata::markov
