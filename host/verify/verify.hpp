// Verdicts on the catalogue's claims, or on the user's own.
#pragma once

#include <nlohmann/json_fwd.hpp>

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
  std::string title;       // for the user's claims: the model and its fixed parameters
  std::string axis = "n";  // what the sizes of comparisons are
  double seconds = 0;
  bool was_stopped = false;

  double level_per_claim() const { return false_alarm / static_cast<double>(planned); }
  std::size_t count(Verdict verdict) const;
};

struct Rigour {
  double effort = 1;  // multiplies the default numbers of samples
  double false_alarm = kDefaultFalseAlarm;
};

// Both throw BadInput before any work.

// No topics means all. Of the request, only the seed, the execution and the shard count. Shards
// take the claims in turn.
Verification verify_catalogue(const Request& request, const std::vector<std::string>& topics,
                              const Rigour& rigour = {}, const Control& control = {});

// The request's parameters may be lists, as in a sweep. Each claim gets a verdict on each curve.
Verification verify_own_claims(Request request, const std::vector<std::string>& texts,
                               const Rigour& rigour = {}, const Control& control = {});

nlohmann::ordered_json to_json(const Verification& verification);
std::string to_text(const Verification& verification);

}  // namespace foata
