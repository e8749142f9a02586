// Every estimator that applies, on one request and one seed.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "host/driver/control.hpp"
#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

struct SideBySide {
  struct Trial {
    std::string name;
    ParameterTexts estimator;
    Result result;
  };
  // One estimator's answer for one statistic.
  struct Entry {
    const Trial* trial;
    const StatisticResult* statistic;
    std::optional<double> margin;  // of a 95% interval
    std::optional<double> gain;
    double seconds;
    std::optional<double> gain_per_time;  // against the first trial
  };

  ParameterTexts versus;
  std::vector<std::string> statistics;  // with a second setting, the differences
  std::vector<Trial> trials;            // the plain mean first
  std::vector<std::pair<std::string, std::string>> left_out;  // estimators, and why
  bool is_complete = true;

  // Of the trials that estimate the statistic in their own way.
  std::vector<Entry> entries(const std::string& statistic) const;
};

// The request's estimator options pick the controls and the strata, and combined they make one more
// trial. A time limit is shared out. Throws BadInput before any work.
SideBySide compare_estimators(const Request& request, const Control& control = {});

nlohmann::ordered_json to_json(const SideBySide& done);
std::string to_csv(const SideBySide& done);
std::string to_text(const SideBySide& done);

}  // namespace foata
