// Dense matrices, stored by rows.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace foata::markov {

template <class Entry>
class BasicMatrix {
 public:
  BasicMatrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), entries_(rows * columns) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }

  Entry* data() { return entries_.data(); }
  const Entry* data() const { return entries_.data(); }

  std::span<Entry> operator[](std::size_t row) { return {data() + row * columns_, columns_}; }
  std::span<const Entry> operator[](std::size_t row) const {
    return {data() + row * columns_, columns_};
  }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::vector<Entry> entries_;
};

using Matrix = BasicMatrix<double>;

Matrix product(const Matrix& left, const Matrix& right);

}  // namespace foata::markov
