// Tallies on the host: filling the cells of a batch, and adding batches up.
#pragma once

#include <span>
#include <vector>

#include "host/tally/layout.hpp"

namespace foata {

// Adds `samples` samples to a batch's cells; values[c * stride + s] is column c of sample s.
void tally_values(const TallyLayout& layout, const uint64_t* values, uint64_t stride,
                  uint64_t samples, uint64_t* cells);

template <class From, class Cell>
void merge_cells(const TallyLayout& layout, const From* from, Cell* into) {
  for (uint64_t k = 0; k < layout.maximum_cells; ++k)
    into[k] = from[k] > into[k] ? from[k] : into[k];
  for (uint64_t k = layout.maximum_cells; k < layout.cells; ++k) into[k] += from[k];
}

// Any number of batches. 2^64 samples of less than 2^64 each cannot overflow a cell.
struct Tally {
  uint64_t samples = 0;
  std::vector<Uint128> cells;

  explicit Tally(const TallyLayout& layout) : cells(layout.cells) {}

  void add(const TallyLayout& layout, uint64_t batch_samples, const uint64_t* batch_cells) {
    samples += batch_samples;
    merge_cells(layout, batch_cells, cells.data());
  }

  bool operator==(const Tally&) const = default;
};

}  // namespace foata
