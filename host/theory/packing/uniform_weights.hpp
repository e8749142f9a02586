// What is known exactly of n independent weights, uniform on 1 to `heaviest`.
#pragma once

#include "host/theory/theory.hpp"

namespace foata::packing {

class UniformTheory final : public Theory {
 public:
  UniformTheory(std::uint32_t n, std::uint32_t heaviest, std::uint64_t capacity)
      : n_(n), heaviest_(heaviest), capacity_(capacity) {}

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view /*statistic*/) const override { return Effort::quick; }

  // The mean number of weights in each of `cells` equal parts of (0, capacity].
  std::vector<double> weight_histogram(std::uint32_t cells) const;

 private:
  std::uint64_t small_weights() const;

  std::uint32_t n_;
  std::uint64_t heaviest_;
  std::uint64_t capacity_;
};

}  // namespace foata::packing
