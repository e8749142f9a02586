// The text formats of a transition matrix, read without judging the probabilities.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/io/read/chain.hpp"
#include "host/io/read/records.hpp"

namespace foata {

struct NamedMatrix {
  std::vector<std::string> names;
  std::vector<MatrixEntry> entries;
};

// Each of these two gives nothing if the file is not in its format.
std::optional<NamedMatrix> read_matrix_market(const Source& source);
std::optional<NamedMatrix> read_edge_list(const Records& records);

NamedMatrix read_dense_matrix(const Records& records);

// An edge list of a graph. With just three columns, it needs no header.
NamedMatrix read_edge_lengths(const Records& records);

}  // namespace foata
