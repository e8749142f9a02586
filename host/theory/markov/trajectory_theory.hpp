// What is known exactly about the trajectories of a chain, as far as a budget reaches.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "foata/models/chains/schedule.hpp"
#include "host/theory/markov/transport.hpp"
#include "host/theory/theory.hpp"

namespace foata {

// In multiply-adds, for one answer: beside a simulation, and when exact answers are all that is
// asked.
inline constexpr double kQuickBudget = 4e8;
inline constexpr double kFullBudget = 5e9;

// What is beyond the budget is empty.
struct Curves {
  markov::StateLaw law;        // at the end
  markov::StateLaw occupancy;  // over the averaged steps
  // These are by observation, and the courses by statistic too.
  std::vector<markov::StateLaw> laws;
  std::map<std::string, std::vector<double>> courses;
};

// A schedule with no steps stands for the long run.
class TrajectoryTheory : public Theory {
 public:
  std::optional<Moments> moments(std::string_view statistic) const final {
    return moments_within(statistic, kQuickBudget);
  }

  // For a passage time these are over the trajectories that finish, as the simulated ones are.
  virtual std::optional<Moments> moments_within(std::string_view statistic,
                                                double budget) const = 0;
  virtual Curves curves(std::span<const std::string> statistics, double budget) const = 0;
};

inline std::vector<uint64_t> observation_times(const Schedule& schedule) {
  std::vector<uint64_t> times(schedule.observations);
  for (uint32_t k = 0; k < times.size(); ++k) times[k] = schedule.observation_time(k);
  return times;
}

}  // namespace foata
