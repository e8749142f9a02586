// Verdicts on the catalogue's claims, or on the user's own.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "host/verify/claim.hpp"

namespace foata {

inline constexpr double kDefaultFalseAlarm = 1e-3;

struct Ruling {
  std::string name;
  std::string topic;   // empty for the user's claims
  std::string source;  // likewise
  Finding finding;
};

struct Verification {
  std::uint64_t seed = 0;
  // The chance that any true claim of the run fails by bad luck. Claims share it equally.
  double false_alarm = kDefaultFalseAlarm;
  std::size_t planned = 0;  // more than there are rulings if the run was stopped
  std::vector<Ruling> rulings;
  std::string axis = "n";  // what the sizes of comparisons are
  double seconds = 0;

  double level_per_claim() const { return false_alarm / static_cast<double>(planned); }
  std::size_t count(Verdict verdict) const;
};

struct CatalogueRequest {
  std::vector<std::string> topics;  // empty: all
  double effort = 1;                // multiplies the samples
  double false_alarm = kDefaultFalseAlarm;
  std::optional<std::uint64_t> seed;
  Execution execution;
};

// Throws BadInput before any work.
Verification verify(const CatalogueRequest& request, const Control& control = {});

nlohmann::ordered_json to_json(const Verification& verification);
std::string to_text(const Verification& verification);

}  // namespace foata
