#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> partition_models() {
  return {
      dirichlet_model(),  multinomial_model(),     paintbox_model(),      poisson_dirichlet_model(),
      excursions_model(), up_down_model(),         birth_death_model(),   three_masses_model(),
      besq_model(),       bessel_clock_model(),    wright_fisher_model(), crp_model(),
      reseating_model(),  poissonized_crp_model(), aldous_model(),        poissonized_tree_model()};
}

}  // namespace foata
