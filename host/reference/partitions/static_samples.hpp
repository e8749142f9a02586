// The static models, built whole in the textbook way and measured by definition.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "foata/models/partitions/dirichlet.hpp"
#include "host/theory/partitions/parts.hpp"
#include "host/theory/partitions/restaurant.hpp"

namespace foata::reference {

struct StaticSample {
  std::map<std::string_view, uint64_t> values;  // by statistic, as a sampler reports them
  std::vector<uint32_t> object;                 // zeros fill up the rest
};

StaticSample dirichlet(const Stream<Solo>& stream, const Parts& parts, GammaMethod method,
                       uint32_t chosen);

StaticSample multinomial(const Stream<Solo>& stream, uint64_t n, const Parts& parts,
                         bool is_dirichlet, uint32_t chosen);

// The same law, a point at a time.
StaticSample scattered_points(const Stream<Solo>& stream, uint32_t n, const Parts& parts,
                              bool is_dirichlet, uint32_t chosen);

StaticSample paintbox(const Stream<Solo>& stream, uint32_t n, const Parts& parts);

// The `ranks` largest parts are right, and are the object.
StaticSample poisson_dirichlet(const Stream<Solo>& stream, const RestaurantLaw& law,
                               uint32_t ranks);

StaticSample excursions(const Stream<Solo>& stream, uint32_t n, bool is_bridge);

}  // namespace foata::reference
