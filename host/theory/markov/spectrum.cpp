#include "host/theory/markov/spectrum.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "foata/core/error.hpp"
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

Eigen::MatrixXd balanced_block(const Chain& blocks, const std::vector<std::uint32_t>& states,
                               const std::vector<Magnitude>& law) {
  const auto index_of = [&](std::uint32_t state) {
    return std::ranges::lower_bound(states, state) - states.begin();
  };
  Eigen::MatrixXd block = Eigen::MatrixXd::Zero(std::ssize(states), std::ssize(states));
  for (const std::uint32_t state : states) {
    for (const Transition& step : blocks.row(state)) {
      const Magnitude reversed = Magnitude(step.probability) * law[state] / law[step.to];
      block(index_of(state), index_of(step.to)) =
          std::sqrt(step.probability) * std::sqrt(reversed.to_double());
    }
  }
  return block;
}

// The real Schur form has a 1 x 1 block for each real eigenvalue, and for each conjugate pair a
// 2 x 2 block whose determinant is the squared modulus.
void append_moduli(const Eigen::MatrixXd& matrix, std::vector<double>& moduli) {
  const Eigen::RealSchur<Eigen::MatrixXd> schur(matrix, /*computeU=*/false);
  if (schur.info() != Eigen::Success) throw Fault("the eigenvalues did not converge");
  const Eigen::MatrixXd& form = schur.matrixT();
  for (Eigen::Index k = 0; k < form.rows(); ++k) {
    if (k + 1 == form.rows() || form(k + 1, k) == 0) {
      moduli.push_back(std::abs(form(k, k)));
    } else {
      const double determinant = form(k, k) * form(k + 1, k + 1) - form(k, k + 1) * form(k + 1, k);
      moduli.insert(moduli.end(), 2, std::sqrt(std::abs(determinant)));
      ++k;
    }
  }
}

}  // namespace

double second_eigenvalue_modulus(const Chain& chain, const Classes& classes) {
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
  const std::vector<Magnitude> law = stationary_magnitudes(blocks, classify(blocks));
  std::vector<double> moduli;
  for (const StateClass& state_class : classes.all) {
    append_moduli(balanced_block(blocks, state_class.states, law), moduli);
  }
  std::ranges::nth_element(moduli, moduli.begin() + 1, std::greater<>());
  return std::min(moduli[1], 1.0);
}

}  // namespace foata::markov
