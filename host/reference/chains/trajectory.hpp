// One trajectory, a step at a time, with every statistic taken by its definition.
#pragma once

#include <span>
#include <vector>

#include "foata/core/stream.hpp"
#include "foata/models/chains/schedule.hpp"

namespace foata::reference {

// A chain at some time.
class Walker {
 public:
  virtual ~Walker() = default;
  virtual void step(uint64_t fraction) = 0;
  virtual uint32_t mark(uint32_t number) const = 0;
  virtual uint32_t place() const = 0;
  // Whether this passage can no longer come.
  virtual bool is_hopeless(uint32_t /*mark*/) const { return false; }
};

struct TrajectoryRequest {
  Schedule schedule;
  TrajectoryCells cells;
  Watch watch;
  std::span<const Reduction> reductions;  // by mark
};

// Returns the value of each mark. `path` has room for the last few times, or is empty.
std::vector<uint64_t> follow(Walker& walker, const Stream<Solo>& stream,
                             const TrajectoryRequest& request, std::span<uint32_t> path,
                             uint64_t* counts);

}  // namespace foata::reference
