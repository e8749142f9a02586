// What the static models share: the weights of their parts, and the hand-over from the reference.
#pragma once

#include "host/models/model.hpp"
#include "host/reference/partitions/static_samples.hpp"

namespace foata {

Model dirichlet_model();
Model multinomial_model();
Model paintbox_model();
Model poisson_dirichlet_model();
Model excursions_model();

// The model's own, then --weights, --k, --alpha and --part.
std::vector<ParameterInfo> with_part_parameters(std::vector<ParameterInfo> own);

// These throw BadInput.
std::vector<double> listed_weights(const Parameters& parameters, std::string_view option,
                                   double greatest);
Parts parts_of(const Parameters& parameters);
uint32_t chosen_part(const Parameters& parameters, const Parts& parts);  // from 0

class StaticExperiment : public Experiment {
 public:
  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const final;

 protected:
  virtual reference::StaticSample build(const Stream<Solo>& stream, const Demand& demand) const = 0;

  // With the words of an object, if they are wanted.
  Plan empty_plan(const Demand& demand, std::vector<uint32_t> tables = {}) const;
};

// Throws BadInput unless `value`, which the words describe, is at least `least`.
void require_for(std::string_view statistic, std::string_view words, uint64_t value,
                 uint64_t least);

}  // namespace foata
