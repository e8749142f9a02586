#include "host/models/partitions/leap_choice.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"

namespace foata {

std::vector<ParameterInfo> with_sampler(std::vector<ParameterInfo> own) {
  own.push_back({.name = "sampler",
                 .help = "Make every move, or leap exactly from one observation to the next; auto "
                         "takes the quicker",
                 .kind = ParameterInfo::Choice{{"auto", "steps", "leaps"}},
                 .fallback = "auto"});
  return own;
}

bool allows_leaps(const std::string& sampler, std::string_view obstacle) {
  if (sampler == "leaps" && !obstacle.empty()) {
    throw BadInput(fmt::format("--sampler leaps cannot follow {}; leave it out", obstacle));
  }
  return obstacle.empty() && sampler != "steps";
}

}  // namespace foata
