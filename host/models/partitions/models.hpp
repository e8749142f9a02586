// The models of partitions and trees, and of their limits.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model dirichlet_model();
Model multinomial_model();
Model paintbox_model();
Model poisson_dirichlet_model();
Model excursions_model();

Model up_down_model();
Model birth_death_model();
Model three_masses_model();

Model besq_model();
Model bessel_clock_model();
Model wright_fisher_model();

Model crp_model();
Model reseating_model();
Model poissonized_crp_model();
Model aldous_model();
Model poissonized_tree_model();

std::vector<Model> partition_models();

}  // namespace foata
