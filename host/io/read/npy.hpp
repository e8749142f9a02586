// NumPy's .npy format, versions 1 to 3, for vectors and matrices of integers or floats.
#pragma once

#include <cstddef>

#include "host/io/read/cells.hpp"
#include "host/io/read/source.hpp"

namespace foata {

bool is_npy(const Source& source);

// A view of the source's bytes. A vector has one column.
class NpyArray {
 public:
  // Refuses a file whose length is not the one that its header implies.
  explicit NpyArray(const Source& source);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }

  Number at(std::size_t row, std::size_t column) const {
    const std::size_t index = is_by_columns_ ? column * rows_ + row : row * columns_ + column;
    return decode_(data_ + index * item_size_, is_swapped_);
  }

 private:
  const char* data_;
  std::size_t rows_;
  std::size_t columns_;
  std::size_t item_size_;
  bool is_by_columns_;
  bool is_swapped_;
  Number (*decode_)(const char* item, bool is_swapped);
};

}  // namespace foata
