// From --counts, --method and --damping to a design.
#pragma once

#include "host/request/parameters.hpp"
#include "host/theory/sequences/design.hpp"

namespace foata::sequences {

struct Method {
  std::string name;
  Family family = Family::rule;
  Rule rule;

  bool is_biased() const { return family == Family::rule || family == Family::reinsertion; }
};

struct Setup {
  std::vector<std::string> labels;  // by kind
  Method method;
  Design design;  // where flat is the uniform law or the ring law, it has that family

  // Throws BadInput.
  explicit Setup(const Parameters& parameters);

  // What a reader must know about the method's law.
  std::string describe_law() const;
};

std::vector<ParameterInfo> no_repeat_parameters();

}  // namespace foata::sequences
