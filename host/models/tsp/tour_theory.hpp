// The means that are known exactly, on the grid that the samplers use.
#pragma once

#include "host/models/tsp/setup.hpp"
#include "host/theory/theory.hpp"

namespace foata::tsp {

class TourTheory final : public Theory {
 public:
  explicit TourTheory(const Setup& setup) : setup_(setup) {}

  std::optional<Moments> moments(std::string_view statistic) const override;

 private:
  std::optional<Moments> mean_edge() const;
  std::optional<Moments> start_length() const;

  const Setup& setup_;
};

}  // namespace foata::tsp
