// What is known exactly about a model at given parameters.
#pragma once

#include <optional>
#include <string_view>

#include "host/theory/law.hpp"

namespace foata {

class Theory {
 public:
  virtual ~Theory() = default;

  // Empty where unknown. Every run asks, so this must be quick.
  virtual std::optional<Moments> moments(std::string_view statistic) const = 0;

  // The whole law of the integer that the statistic reports; empty where unknown. It may take
  // seconds, and throws BadInput at once past a stated size.
  virtual std::optional<DiscreteLaw> law(std::string_view /*statistic*/) const { return {}; }
};

}  // namespace foata
