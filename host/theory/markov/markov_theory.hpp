// The exact values of the statistics of a finite chain, from one start and for one set of targets.
#pragma once

#include "host/theory/markov/classes.hpp"
#include "host/theory/markov/hitting.hpp"
#include "host/theory/markov/trajectory_theory.hpp"

namespace foata::markov {

// It remembers its answers, so it serves one thread at a time.
class MarkovTheory final : public TrajectoryTheory {
 public:
  // The chain must outlive it.
  MarkovTheory(const Chain& chain, uint32_t start, std::vector<uint32_t> targets,
               const Schedule& schedule);

  std::optional<Moments> moments_within(std::string_view statistic, double budget) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view statistic) const override;
  Curves curves(std::span<const std::string> statistics, double budget) const override;

  const Chain& chain() const { return chain_; }
  const Classes& classes() const { return classes_; }
  const Schedule& schedule() const { return schedule_; }
  uint32_t start() const { return start_; }
  std::span<const uint32_t> targets() const { return targets_; }

  // These two throw BadInput past the limits of elimination.hpp.
  const std::vector<double>& stationary() const;
  const Absorption& absorbed() const;

  // The rest are for hitting_time and return_time.
  static bool is_passage(std::string_view statistic) { return statistic.ends_with("_time"); }
  std::vector<Role> roles(std::string_view statistic) const;
  // Whether some trajectories never finish, which makes the mean infinite. It takes linear time.
  bool can_miss(std::string_view statistic) const;
  // From each state, with no limit on the steps. Empty beyond the budget.
  std::span<const PassageTime> passage(std::string_view statistic, double budget) const;

 private:
  std::span<const uint32_t> goal(std::string_view statistic) const;
  bool can_eliminate(double budget) const;
  const StateLaw& occupancy(double budget) const;
  std::optional<double> long_run_occupancy(double budget) const;
  std::optional<DiscreteLaw> finished_law(std::string_view statistic, double budget) const;
  std::optional<Moments> passage_moments(std::string_view statistic, double budget) const;

  const Chain& chain_;
  Classes classes_;
  uint32_t start_;
  StateLaw start_law_;
  std::vector<uint32_t> targets_;
  Schedule schedule_;

  mutable StateLaw occupancy_;
  mutable std::vector<double> stationary_;
  mutable std::optional<Absorption> absorbed_;
  mutable std::map<Passage, std::vector<PassageTime>> passages_;
};

}  // namespace foata::markov
