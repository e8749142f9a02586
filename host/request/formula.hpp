// A formula that is worked out many times over.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "host/request/numbers.hpp"

namespace mu {
class Parser;
}

namespace foata {

class Formula {
 public:
  // Any name that is not among the constants is an unknown. Throws BadInput.
  Formula(const std::string& text, const Variables& constants);
  ~Formula();

  std::vector<std::string> unknowns() const;
  // In the order of `unknowns`. Set them, and call `value`.
  std::span<double> arguments() { return arguments_; }
  double value() const;

 private:
  std::unique_ptr<mu::Parser> parser_;
  std::vector<double> arguments_;
};

}  // namespace foata
