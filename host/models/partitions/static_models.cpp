#include "host/models/partitions/models.hpp"
#include "host/models/partitions/static_experiment.hpp"

namespace foata {

std::vector<Model> static_models() {
  return {dirichlet_model(), multinomial_model(), paintbox_model(), poisson_dirichlet_model(),
          excursions_model()};
}

}  // namespace foata
