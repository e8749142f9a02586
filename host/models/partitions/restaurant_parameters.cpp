#include "host/models/partitions/restaurant_parameters.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"

namespace foata {

ParameterInfo alpha_parameter() {
  return {.name = "alpha",
          .help = "The discount, below 1: a table of size m has weight m - alpha",
          .kind = RealRange{.greatest = 1},
          .fallback = "0"};
}

ParameterInfo theta_parameter() {
  return {.name = "theta",
          .help = "Above -alpha: with k tables, a new one has weight theta + k alpha",
          .kind = RealRange{.least = -1, .excludes_least = true, .greatest = 1e12},
          .required = true};
}

RestaurantLaw restaurant_law(const Parameters& parameters) {
  const RestaurantLaw law{parameters.real("alpha"), parameters.real("theta")};
  if (law.alpha == 1) throw BadInput("--alpha must be at least 0 and below 1, not 1");
  if (law.theta > -law.alpha) return law;
  throw BadInput(fmt::format("--theta must be above {} when --alpha is {}, not {}", 0.0 - law.alpha,
                             law.alpha, law.theta));
}

RestaurantLaw ordered_restaurant_law(const Parameters& parameters) {
  const RestaurantLaw law = restaurant_law(parameters);
  if (law.theta >= 0) return law;
  throw BadInput(
      fmt::format("--theta must be at least 0 when the tables stand in a row, not {}", law.theta));
}

}  // namespace foata
