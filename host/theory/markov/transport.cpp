#include "host/theory/markov/transport.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "host/theory/numerics.hpp"

namespace foata::markov {

StateLaw point_mass(const Chain& chain, std::uint32_t state) {
  StateLaw law(chain.size());
  law.at(state) = 1;
  return law;
}

double mass_on(const StateLaw& law, std::span<const std::uint32_t> states) {
  Wide mass = 0;
  for (const std::uint32_t state : states) mass += law[state];
  return static_cast<double>(mass);
}

void normalise(std::span<double> law) {
  const auto total = static_cast<double>(std::accumulate(law.begin(), law.end(), Wide{0}));
  for (double& mass : law) mass = mass < std::numeric_limits<double>::min() ? 0 : mass / total;
}

void push_forward(const Chain& chain, std::span<const double> mass, std::span<double> next) {
  std::ranges::fill(next, 0.0);
  for (std::uint32_t state = 0; state < mass.size(); ++state) {
    const double here = mass[state];
    if (here == 0) continue;
    for (const Transition& step : chain.row(state)) next[step.to] += here * step.probability;
  }
}

double step_cost(const Chain& chain) {
  return static_cast<double>(chain.transitions.size()) + 3.0 * chain.size();
}

double product_cost(const Chain& chain) { return static_cast<double>(cube(chain.size())); }

Matrix dense_matrix(const Chain& chain) {
  Matrix matrix(chain.size(), chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) matrix[state][step.to] = step.probability;
  }
  return matrix;
}

Matrix stochastic_product(const Matrix& left, const Matrix& right) {
  Matrix result = product(left, right);
  for (std::size_t row = 0; row < result.rows(); ++row) normalise(result[row]);
  return result;
}

}  // namespace foata::markov
