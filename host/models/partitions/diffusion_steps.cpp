#include "host/models/partitions/diffusion_steps.hpp"

#include <fmt/format.h>

#include <cmath>

#include "foata/core/error.hpp"

namespace foata {
namespace {

// Every draw of a trajectory then has a number below 2^54.
constexpr uint64_t kMostSteps = 1'000'000'000'000;

}  // namespace

std::vector<ParameterInfo> diffusion_parameters(std::vector<ParameterInfo> own,
                                                const std::string& steps_help) {
  own.push_back({"steps", steps_help, ParameterInfo::Count{1, kMostSteps}});
  return process_parameters(std::move(own));
}

Schedule diffusion_schedule(const Parameters& parameters, double least_steps) {
  if (parameters.has("steps")) return schedule_of(parameters);
  const std::string_view option = observation_option(parameters);
  const auto stops = static_cast<double>(parameters.has(option) ? parameters.count(option) : 1);
  const double steps = stops * std::ceil(least_steps / stops);
  if (steps > kMostSteps) {
    throw BadInput(
        fmt::format("this --time takes {:.3g} steps, and the limit is {}", steps, kMostSteps));
  }
  return schedule_of(parameters, static_cast<uint64_t>(steps));
}

}  // namespace foata
