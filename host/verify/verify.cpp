#include "host/verify/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

std::vector<std::pair<std::string_view, Claim>> choose_claims(
    const std::vector<std::string>& asked) {
  const std::vector<std::string_view> names = topic_names();
  for (const std::string& name : asked) {
    if (std::ranges::count(names, name) > 0) continue;
    throw BadInput(fmt::format("the topic must be one of {}, or a model with --claim, not '{}'",
                               fmt::join(names, ", "), name));
  }
  std::vector<std::pair<std::string_view, Claim>> claims;
  for (const Topic& topic : kTopics) {
    if (!asked.empty() && std::ranges::count(asked, topic.name) == 0) continue;
    for (Claim& claim : topic.claims()) claims.emplace_back(topic.name, std::move(claim));
  }
  return claims;
}

}  // namespace

std::vector<std::string_view> topic_names() {
  std::vector<std::string_view> names;
  for (const Topic& topic : kTopics) {
    if (std::ranges::count(names, topic.name) == 0) names.push_back(topic.name);
  }
  return names;
}

std::size_t Verification::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      rulings, [verdict](const Ruling& ruling) { return ruling.finding.verdict == verdict; }));
}

Verification verify_catalogue(const Request& request, const std::vector<std::string>& topics,
                              const Rigour& rigour, const Control& control) {
  const Stopwatch clock;
  const auto claims = choose_claims(topics);
  Verification verification{.seed = request.seed ? *request.seed : fresh_seed(),
                            .false_alarm = rigour.false_alarm,
                            .planned = claims.size()};
  const auto report = [&](const Progress& /*of_one_run*/) {
    const auto done = static_cast<double>(verification.rulings.size());
    if (!control.on_progress) return;
    control.on_progress({done, clock.seconds(), done / static_cast<double>(claims.size())});
  };
  const Control run_control{control.stop, report};
  Examiner examiner(verification.seed, rigour.effort, request.execution, run_control);
  for (const auto& [topic, claim] : claims) {
    try {
      Finding finding = claim.check(examiner, verification.level_per_claim());
      if (control.stop_requested()) break;
      verification.rulings.push_back(
          {claim.name, std::string(topic), claim.source, std::move(finding)});
    } catch (const Interrupted&) {
      break;
    }
    report({});
  }
  verification.was_stopped = verification.rulings.size() < claims.size();
  verification.seconds = clock.seconds();
  return verification;
}

}  // namespace foata
