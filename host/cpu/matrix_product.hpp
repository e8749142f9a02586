// Products of dense matrices, by vector. Every instruction set gives the same bits.
#pragma once

#include <cstddef>

namespace foata {

// Three matrices, each stored by rows with no gaps. `left` is rows x depth.
struct ProductOperands {
  const double* left;
  const double* right;
  double* sum;
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;
};

// Each does sum += left right.

namespace portable {
void add_product(const ProductOperands& operands);
}

namespace avx2 {
void add_product(const ProductOperands& operands);
}

namespace avx512 {
void add_product(const ProductOperands& operands);
}

}  // namespace foata
