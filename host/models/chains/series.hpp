// From the counts of trajectories to series with standard errors, beside their exact curves.
#pragma once

#include "host/models/result.hpp"
#include "host/theory/markov/trajectory_theory.hpp"

namespace foata {

struct MarkInfo {
  std::string statistic;
  std::string course_title;  // what its mean at one time is
  uint32_t least = 0;
  uint32_t greatest = 1;
  Reduction reduction = Reduction::last;
};

struct Places {
  std::string noun;  // such as "state"
  std::span<const std::string> names;
};

struct TrajectoryOutline {
  Schedule schedule;
  TrajectoryCells cells;
  std::vector<MarkInfo> marks;
  Places places;
};

// Adds "occupancy", "law" and "<statistic>_in_time", as far as they were watched. A result without
// samples gets the exact curves alone.
void add_series(const TrajectoryOutline& outline, const Watch& watch, Curves exact, Result& result);

}  // namespace foata
