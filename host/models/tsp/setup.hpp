// The parameters of `tsp`, checked, with its files read.
#pragma once

#include <memory>

#include "foata/models/tsp/tour_search.hpp"
#include "host/models/tsp/cities.hpp"
#include "host/request/parameters.hpp"

namespace foata::tsp {

enum class Algorithm { nearest_neighbour, two_opt, or_opt, christofides, exact };

std::vector<ParameterInfo> tsp_parameters();

struct Setup {
  std::shared_ptr<const Cities> given;  // else each sample draws its own
  Metric metric;
  double unit = kGrid;
  uint32_t longest_edge = 0;  // a bound

  Algorithm algorithm = Algorithm::two_opt;
  TourSearch search;  // for the first three algorithms
  std::vector<uint32_t> given_tour;
  bool writes_coordinates = false;

  // Throws BadInput.
  explicit Setup(const Parameters& parameters);

  uint32_t n() const { return metric.n; }
  bool is_local_search() const {
    return algorithm == Algorithm::two_opt || algorithm == Algorithm::or_opt;
  }
  bool has_random_weights() const { return metric.origin == Metric::Origin::random_weights; }
  bool is_random() const { return !given || (is_local_search() && search.start == Start::random); }

  // The given instance, or else the sample's, which is put in `drawn`.
  const Cities& cities_of(const Stream<Solo>& stream, Cities& drawn) const {
    return given ? *given : drawn = draw_cities(metric, stream);
  }

  // Throws BadInput, naming what was asked for, if the optimum is out of reach.
  void require_optimum(std::string_view asked) const;
};

}  // namespace foata::tsp
