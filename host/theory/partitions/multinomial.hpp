// n points in parts, exactly: the multinomial law, its Dirichlet mixture, and the paintbox.
#pragma once

#include "host/theory/partitions/parts.hpp"
#include "host/theory/theory.hpp"

namespace foata {

class MultinomialTheory final : public Theory {
 public:
  // The count that is reported is of the dust, if no part is chosen.
  MultinomialTheory(uint64_t n, Parts parts, bool is_dirichlet, std::optional<uint32_t> chosen);

  uint64_t n() const { return n_; }
  const Parts& parts() const { return parts_; }
  bool is_dirichlet() const { return is_dirichlet_; }

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view statistic) const override;

 private:
  Wide log_chance_of_none(const Parts::Group& group, uint64_t points) const;
  Moments count() const;
  Moments pair_share() const;
  Moments chi_square() const;

  uint64_t n_;
  Parts parts_;
  bool is_dirichlet_;
  Parts::Group counted_;
};

}  // namespace foata
