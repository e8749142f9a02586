#include "host/models/chains/schedule.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"

namespace foata {

ParameterInfo observe_parameter() {
  return {.name = "observe",
          .help = "Also follow each statistic, at this many evenly spread times",
          .kind = ParameterInfo::Count{1, kMaxObservations},
          .selects_output = true};
}

std::string_view observation_option(const Parameters& parameters) {
  return parameters.has("observe") ? "observe" : "path";
}

Schedule schedule_of(const Parameters& parameters, uint64_t steps) {
  const auto at_most = [&](std::string_view name, uint64_t greatest) -> uint64_t {
    if (!parameters.has(name)) return 0;
    if (steps == 0) throw BadInput(fmt::format("--{} needs --steps", name));
    if (parameters.count(name) <= greatest) return parameters.count(name);
    throw BadInput(fmt::format("--{} must be at most {} when --steps is {}, not {}", name, greatest,
                               steps, parameters.count(name)));
  };
  return {steps, at_most("burn-in", steps - 1),
          static_cast<uint32_t>(at_most(observation_option(parameters), steps))};
}

Schedule schedule_of(const Parameters& parameters) {
  return schedule_of(parameters, parameters.has("steps") ? parameters.count("steps") : 0);
}

}  // namespace foata
