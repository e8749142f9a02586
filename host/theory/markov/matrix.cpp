#include "host/theory/markov/matrix.hpp"

#include <Eigen/Core>

namespace foata::markov {

Matrix product(const Matrix& left, const Matrix& right) {
  using ByRows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto rows = static_cast<Eigen::Index>(left.rows());
  const auto depth = static_cast<Eigen::Index>(left.columns());
  const auto columns = static_cast<Eigen::Index>(right.columns());
  Matrix result(left.rows(), right.columns());
  Eigen::Map<ByRows>(result.data(), rows, columns).noalias() +=
      Eigen::Map<const ByRows>(left.data(), rows, depth) *
      Eigen::Map<const ByRows>(right.data(), depth, columns);
  return result;
}

}  // namespace foata::markov
