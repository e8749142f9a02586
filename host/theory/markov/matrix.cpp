#include "host/theory/markov/matrix.hpp"

#include <algorithm>

#include "host/cpu/isa.hpp"
#include "host/cpu/matrix_product.hpp"

namespace foata::markov {

Matrix product(const Matrix& left, const Matrix& right) {
  // So many rows of a panel's depth stay in a core's second cache.
  constexpr std::size_t kBandRows = 256;
  static const auto add_product = [] {
#ifdef __x86_64__
    if (usable_isas().back() == Isa::avx512) return avx512::add_product;
    if (usable_isas().back() == Isa::avx2) return avx2::add_product;
#endif
    return portable::add_product;
  }();
  Matrix result(left.rows(), right.columns());
#pragma omp parallel for schedule(dynamic) if (left.rows() > kBandRows)
  for (std::size_t row = 0; row < left.rows(); row += kBandRows) {
    add_product({.left = left[row].data(),
                 .right = right.data(),
                 .sum = result[row].data(),
                 .rows = std::min(kBandRows, left.rows() - row),
                 .depth = left.columns(),
                 .columns = right.columns()});
  }
  return result;
}

}  // namespace foata::markov
