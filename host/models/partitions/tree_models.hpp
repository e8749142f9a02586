// The models of trees and restaurants.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model crp_model();
Model reseating_model();
Model poissonized_crp_model();
Model aldous_model();
Model poissonized_tree_model();

}  // namespace foata
