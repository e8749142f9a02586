// `run` over lists and ranges of parameters.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "host/sweep/growth.hpp"
#include "host/sweep/points.hpp"
#include "host/sweep/schedule.hpp"

namespace foata {

// A run for each point, with its own seed and, unless the request says how many, about a second's
// worth of samples. Throws BadInput if any point would.
std::vector<PlannedRun> plan_points(const Request& request, const Lattice& lattice,
                                    std::uint64_t seed, double effort = 1);

struct SweepRequest {
  Request request;                        // its parameters may be lists
  std::vector<std::string> claims;        // curves to show in place of the known limits
  std::optional<std::string> correction;  // a formula; empty for 1 / sqrt(axis)
};

// One statistic along one curve of the lattice.
struct Course {
  struct Entry {
    std::size_t point = 0;
    std::size_t column = 0;  // among the statistics of its result
    std::optional<double> limit;
  };

  std::string statistic;
  std::size_t curve = 0;
  std::string limit_formula;  // empty if there is none
  std::vector<Entry> entries;
  std::optional<Growth> growth;
};

struct Sweep {
  std::string model;
  std::uint64_t seed = 0;
  Lattice lattice;
  std::vector<std::optional<Result>> results;  // by point; empty if it got no sample
  std::vector<Course> courses;                 // by statistic, then by curve
  std::string correction;
  double seconds = 0;
  std::size_t points_elsewhere = 0;  // whose few samples all fell to other shards

  std::size_t finished_points() const;
  const Result& result_of(const Course::Entry& entry) const { return results[entry.point].value(); }
  const StatisticResult& statistic_of(const Course::Entry& entry) const {
    return result_of(entry).statistics[entry.column];
  }
};

// Throws BadInput before any work. A sweep that is stopped returns the points it reached.
Sweep sweep(const SweepRequest& request, const Control& control = {});

nlohmann::ordered_json to_json(const Sweep& sweep);
std::string to_csv(const Sweep& sweep);  // a row for each point and statistic
std::string to_text(const Sweep& sweep);

}  // namespace foata
