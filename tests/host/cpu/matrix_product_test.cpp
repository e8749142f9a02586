#include "host/cpu/matrix_product.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "host/cpu/isa.hpp"

namespace foata {
namespace {

TEST(MatrixProduct, IsTheSumOfProductsAtSizesThatFillNoTile) {
  const std::vector adders{portable::add_product,
#ifdef __x86_64__
                           avx2::add_product, avx512::add_product
#endif
  };
  constexpr std::size_t kRows = 7;
  constexpr std::size_t kDepth = 101;
  constexpr std::size_t kColumns = 67;
  std::vector<double> left(kRows * kDepth);
  std::vector<double> right(kDepth * kColumns);
  for (std::size_t k = 0; k < left.size(); ++k) left[k] = static_cast<double>(k * k % 103);
  for (std::size_t k = 0; k < right.size(); ++k) right[k] = static_cast<double>(k * k % 107);
  std::vector<double> expected(kRows * kColumns, 1);
  for (std::size_t cell = 0; cell < expected.size(); ++cell) {
    for (std::size_t k = 0; k < kDepth; ++k) {
      expected[cell] += left[cell / kColumns * kDepth + k] * right[k * kColumns + cell % kColumns];
    }
  }
  for (const Isa isa : usable_isas()) {
    std::vector<double> sum(expected.size(), 1);
    adders.at(static_cast<std::size_t>(isa))(
        {left.data(), right.data(), sum.data(), kRows, kDepth, kColumns});
    EXPECT_EQ(sum, expected) << name_of(isa);
  }
}

}  // namespace
}  // namespace foata
