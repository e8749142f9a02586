#include "host/models/own/statistics.hpp"

#include <algorithm>

namespace foata {

std::vector<OwnStatisticInfo>& own_statistics() {
  static std::vector<OwnStatisticInfo> statistics;
  return statistics;
}

const OwnStatisticInfo* find_own_statistic(std::string_view name) {
  const auto found = std::ranges::find(own_statistics(), name, &OwnStatisticInfo::name);
  return found == own_statistics().end() ? nullptr : &*found;
}

}  // namespace foata
