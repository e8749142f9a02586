#include "host/theory/markov/dense_elimination.hpp"

#include <algorithm>
#include <numeric>

namespace foata::markov {
namespace {

constexpr std::size_t kBlockSize = 64;

// Shares of a largest entry below kLeastShare are dropped, so that no product of two underflows.
// What that loses from a block's sum is below the rounding of kLeastTrustedSum.
constexpr double kLeastShare = 1e-150;
constexpr double kLeastTrustedSum = 1e-130;

// The states first..end-1.
struct Block {
  std::size_t first = 0;
  std::size_t end = 0;
};

// The entries of a row or a column that lie in a block, as doubles times a common scale.
struct Scaling {
  Magnitude scale;
  bool dropped_any = false;
};

template <class EntryAt, class ShareAt>
Scaling write_shares(Block block, EntryAt entry_at, ShareAt share_at) {
  Scaling scaling;
  for (std::size_t k = block.first; k < block.end; ++k) {
    scaling.scale = std::max(scaling.scale, entry_at(k));
  }
  for (std::size_t k = block.first; k < block.end; ++k) {
    if (entry_at(k).is_zero()) continue;
    const double share = (entry_at(k) / scaling.scale).to_double();
    if (share < kLeastShare) {
      scaling.dropped_any = true;
    } else {
      share_at(k - block.first) = share;
    }
  }
  return scaling;
}

// Adds to a row, in the columns before `end_column`, the paths through the eliminated states.
void reroute(BasicMatrix<Magnitude>& steps, std::size_t row, Block eliminated,
             std::size_t end_column) {
  const std::span<Magnitude> from = steps[row];
  for (std::size_t k = eliminated.first; k < eliminated.end; ++k) {
    const Magnitude into = from[k];
    if (into.is_zero()) continue;
    const std::span<const Magnitude> onward = steps[k];
    for (std::size_t j = k + 1; j < end_column; ++j) from[j].add_product(into, onward[j]);
  }
}

// The same for all rows and columns past the block, as one product of doubles. The rare entry that
// a double cannot carry is summed in full range instead.
void reroute_remainder(BasicMatrix<Magnitude>& steps, Block block) {
  Matrix inward(steps.rows() - block.end, block.end - block.first);
  Matrix outward(inward.columns(), steps.columns() - block.end);
  std::vector<Scaling> rows(inward.rows());
  std::vector<Scaling> columns(outward.columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = write_shares(
        block, [&](std::size_t k) { return steps[block.end + i][k]; },
        [&](std::size_t k) -> double& { return inward[i][k]; });
  }
  for (std::size_t j = 0; j < columns.size(); ++j) {
    columns[j] = write_shares(
        block, [&](std::size_t k) { return steps[k][block.end + j]; },
        [&](std::size_t k) -> double& { return outward[k][j]; });
  }

  const Matrix through = product(inward, outward);
  const Magnitude least_trusted(kLeastTrustedSum);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<Magnitude> from = steps[block.end + i];
    for (std::size_t j = 0; j < columns.size(); ++j) {
      Magnitude& entry = from[block.end + j];
      const Magnitude scale = rows[i].scale * columns[j].scale;
      Magnitude sum = entry;
      sum.add_product(scale, Magnitude(through[i][j]));
      if ((rows[i].dropped_any || columns[j].dropped_any) && sum < scale * least_trusted) {
        for (std::size_t k = block.first; k < block.end; ++k) {
          entry += from[k] * steps[k][block.end + j];
        }
      } else {
        entry = sum;
      }
    }
  }
}

}  // namespace

std::vector<Magnitude> eliminate_dense(BasicMatrix<Magnitude>& steps) {
  std::vector<Magnitude> moving(steps.rows());
  for (std::size_t first = 0; first < steps.rows(); first += kBlockSize) {
    const Block block{first, std::min(first + kBlockSize, steps.rows())};
    for (std::size_t k = first; k < block.end; ++k) {
      reroute(steps, k, {first, k}, steps.columns());
      const std::span<Magnitude> onward = steps[k].subspan(k + 1);
      moving[k] = std::accumulate(onward.begin(), onward.end(), Magnitude());
      for (Magnitude& entry : onward) entry = entry / moving[k];
    }
    for (std::size_t i = block.end; i < steps.rows(); ++i) reroute(steps, i, block, block.end);
    reroute_remainder(steps, block);
  }
  return moving;
}

}  // namespace foata::markov
