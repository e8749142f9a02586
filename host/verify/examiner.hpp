// Supplies the samples that checks ask for.
#pragma once

#include <map>

#include "host/driver/control.hpp"
#include "host/driver/interruption.hpp"
#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

// A run, as a claim declares it. Checks that name the same scenario share one run.
struct Scenario {
  std::string model;
  ParameterTexts parameters;
  double samples = 0;                   // at effort 1
  std::vector<std::string> statistics;  // empty: the one that the check names, or the defaults
};

class Examiner {
 public:
  Examiner(std::uint64_t seed, double effort, const Execution& execution, const Control& control)
      : seed_(seed),
        effort_(effort),
        execution_(execution),
        control_(control),
        plain_control_{control.stop, control.on_progress, nullptr, control.ranks} {}

  const Result& run(const Scenario& scenario);

  // For calls other than `run`: the scenario with its seed, back end and scaled samples.
  Request request(const Scenario& scenario) const;
  // It has no ledger, so such a call starts again when a checkpoint is resumed.
  const Control& control() const { return plain_control_; }

 private:
  std::uint64_t seed_;
  double effort_;
  Execution execution_;
  Control control_;
  Control plain_control_;
  std::map<std::string, Result> results_;
};

}  // namespace foata
