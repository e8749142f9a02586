// What is known exactly about a model at given parameters.
#pragma once

#include <optional>
#include <string_view>

#include "host/theory/law.hpp"

namespace foata {

// What an exact answer costs at the parameters at hand.
enum class Effort {
  quick,    // given unasked
  slow,     // given on request
  refused,  // past a stated size: asking throws BadInput at once
};

class Theory {
 public:
  virtual ~Theory() = default;

  // Empty where unknown. Every run asks, so this must be quick.
  virtual std::optional<Moments> moments(std::string_view statistic) const = 0;

  // The whole law of the integer that the statistic reports; empty where unknown. It may take
  // seconds, and throws BadInput at once past a stated size.
  virtual std::optional<DiscreteLaw> law(std::string_view /*statistic*/) const { return {}; }
  virtual Effort law_effort(std::string_view /*statistic*/) const { return Effort::slow; }

  // For a real or heavy-tailed statistic; empty where unknown. Runs call it some hundred times.
  virtual Cdf cdf(std::string_view /*statistic*/) const { return {}; }

  // One for each regime in which a limit is known.
  virtual std::vector<LimitLaw> limit_laws(std::string_view /*statistic*/) const { return {}; }

  // For models whose samples have a diagram, on a size x size grid.
  virtual std::optional<GridMass> expected_grid(std::uint32_t /*size*/) const { return {}; }
  virtual Effort grid_effort(std::uint32_t /*size*/) const { return Effort::slow; }
  virtual std::optional<Permuton> permuton(std::uint32_t /*size*/) const { return {}; }
};

}  // namespace foata
