// The options of variance reduction, checked as far as they can be without a model.
#pragma once

#include <array>

#include "foata/core/coupling.hpp"
#include "host/request/parameters.hpp"

namespace foata::variance {

// The keys of Request::estimator.
inline constexpr std::array<std::string_view, 5> kOptionNames{"control", "antithetic", "stratify",
                                                              "strata", "conditional"};

struct ControlChoice {
  std::string statistic;
  std::optional<double> coefficient;  // empty: fitted
};

struct Options {
  std::vector<ControlChoice> controls;
  Coupling coupling;
  std::string classes_of;  // the statistic that sorts samples into strata after the fact, if any
  uint32_t strata = 1;     // for one word, or at most for classes
  bool conditional = false;

  // Throws BadInput.
  explicit Options(const ParameterTexts& texts);

  // How units and strata are formed, in words; empty if they are not.
  std::string describe_design() const;
};

// Adds NAME=VALUE, or a flag's NAME, to Request::versus. Throws BadInput.
void add_change(const std::string& text, ParameterTexts& versus);

// Such as "--antithetic --control inversions".
std::string as_typed(const ParameterTexts& estimator);

}  // namespace foata::variance
