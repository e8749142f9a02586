// The two parameters of the Chinese restaurant and of the Poisson-Dirichlet law.
#pragma once

#include "host/request/parameters.hpp"
#include "host/theory/partitions/restaurant.hpp"

namespace foata {

ParameterInfo alpha_parameter();
ParameterInfo theta_parameter();

// These throw BadInput unless alpha < 1 and theta > -alpha; the second also if theta < 0.
RestaurantLaw restaurant_law(const Parameters& parameters);
RestaurantLaw ordered_restaurant_law(const Parameters& parameters);

}  // namespace foata
