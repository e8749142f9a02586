// Variance reduction: what a run must couple and sum, and the estimates that follow from its tally.
//
// Every method is one formula. A statistic is estimated by the mean, over independent units and
// weighted by stratum, of itself or of its conditional mean; controls are then regressed out.
#pragma once

#include "host/models/model.hpp"
#include "host/request/request.hpp"
#include "host/tally/units.hpp"
#include "host/variance/options.hpp"
#include "host/variance/paired.hpp"

namespace foata {

class UnitMoments;

class Estimator {
 public:
  // Pairs the experiment up if the request has a second setting, and adds the statistics that the
  // estimator needs. Throws BadInput.
  Estimator(const Request& request, const Model& model, std::unique_ptr<Experiment>& experiment,
            std::vector<std::string>& statistics);

  Coupling coupling() const { return options_.coupling; }
  const UnitLayout& units() const { return units_; }
  // Null unless the statistic is a difference between two settings.
  const variance::Companions* sides_of(const std::string& name) const;

  // For an error with a few degrees of freedom.
  double fewest_samples() const;
  // The fewest whole units that hold `samples`. Throws BadInput if they cannot serve.
  uint64_t whole_units(uint64_t first_sample, uint64_t samples) const;

  // Replaces the plain means and standard errors of a result's summaries. `counts` are the tally's.
  void estimate(const Uint128* counts, Result& result) const;
  // For a finished result: records the options, and removes errors that coupling has made wrong.
  void annotate(Result& result) const;

 private:
  // offset + scale (words - origin), in the mean over the samples that have a value.
  struct Quantity {
    Factor words;
    std::optional<Factor> finished;
    long double scale = 1;
    uint64_t origin = 0;
    double offset = 0;
  };
  struct ControlVariate {
    std::string name;
    Quantity quantity;
    double exact_mean = 0;
    std::optional<double> coefficient;
  };
  struct Target {
    std::optional<Quantity> quantity;  // empty where the plain mean stands
    std::vector<ControlVariate> controls;
    std::vector<std::size_t> operands;  // the two columns, if it is their difference
    uint64_t origin = 0;                // of its own words
    std::string method;
    bool is_aid = false;
  };

  void add_aids(const Model& model, const Experiment& experiment,
                std::vector<std::string>& statistics);
  void set_strata(const Experiment& experiment, const Demand& demand);
  Target target_for(const Experiment& experiment, const Demand& demand, const std::string& name);
  Quantity quantity_of(const Experiment& experiment, const Demand& demand,
                       const std::string& name) const;
  void estimate(const Target& target, const UnitMoments& moments, StatisticResult& statistic) const;

  ParameterTexts texts_;
  variance::Options options_;
  bool is_paired_;
  std::vector<variance::Companions> companions_;
  UnitLayout units_;
  std::vector<double> shares_{1};  // by stratum
  std::vector<Target> targets_;    // by statistic
};

}  // namespace foata
