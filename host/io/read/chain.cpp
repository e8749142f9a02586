#include "host/io/read/chain.hpp"

#include <fmt/format.h>

#include "host/io/read/matrix_formats.hpp"
#include "host/io/read/npy.hpp"

namespace foata {
namespace {

NamedMatrix read_npy_matrix(const Source& source) {
  const NpyArray array(source);
  if (array.rows() != array.columns()) {
    refuse(source.name, 0,
           fmt::format("the matrix must be square, not {} x {}", array.rows(), array.columns()));
  }
  NamedMatrix matrix{numbered_states(array.rows()), {}};
  for (std::uint32_t row = 0; row < array.rows(); ++row) {
    for (std::uint32_t column = 0; column < array.columns(); ++column) {
      const auto value = static_cast<double>(array.at(row, column));
      if (value != 0) matrix.entries.push_back({row, column, value});
    }
  }
  return matrix;
}

NamedMatrix read_matrix(const Source& source) {
  if (is_npy(source)) return read_npy_matrix(source);
  if (auto matrix = read_matrix_market(source)) return std::move(*matrix);
  const Records records(source);
  if (auto matrix = read_edge_list(records)) return std::move(*matrix);
  return read_dense_matrix(records);
}

}  // namespace

Chain read_chain(const std::string& path, const ChainOptions& options) {
  const Source source = read_source(path);
  NamedMatrix matrix = read_matrix(source);
  return make_chain(std::move(matrix.names), std::move(matrix.entries), options, source.name);
}

}  // namespace foata
