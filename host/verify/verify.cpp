#include "host/verify/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/ledger/checksum.hpp"
#include "host/ledger/ledger.hpp"
#include "host/verify/catalogue.hpp"
#include "host/verify/stored_rulings.hpp"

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

// The rulings that a ledger holds, if they were reached on the same terms.
Findings findings_so_far(std::span<const std::pair<std::string_view, Claim>> claims,
                         const Rigour& rigour, const Ledger* ledger) {
  std::string names;
  for (const auto& [topic, claim] : claims) names += claim.name + '\n';
  const std::string basis = fmt::format("effort {}, false alarm {}, claims {}", rigour.effort,
                                        rigour.false_alarm, checksum_of({names}));
  if (ledger != nullptr && ledger->account().findings.basis == basis)
    return ledger->account().findings;
  return {basis, claims.size()};
}

Verification report_findings(const Findings& findings, std::uint64_t seed, const Rigour& rigour) {
  Verification verification{.seed = seed,
                            .false_alarm = rigour.false_alarm,
                            .planned = findings.planned,
                            .was_stopped = findings.by_claim.size() < findings.planned};
  for (const auto& [index, rows] : findings.by_claim)
    verification.rulings.push_back(ruling_of(rows));
  return verification;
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
  const std::uint64_t seed = request.seed ? *request.seed : fresh_seed();
  Ledger* ledger = control.ledger;
  if (ledger != nullptr && ledger->is_closed())
    return report_findings(ledger->account().findings, seed, rigour);

  const auto claims = choose_claims(topics);
  Findings findings = findings_so_far(claims, rigour, ledger);
  if (ledger != nullptr) ledger->keep(findings);
  const double level = report_findings(findings, seed, rigour).level_per_claim();
  std::size_t index = request.shard.index;
  const auto report = [&](const Progress& /*of_one_run*/) {
    if (!control.on_progress) return;
    control.on_progress({static_cast<double>(findings.by_claim.size()), clock.seconds(),
                         static_cast<double>(index) / static_cast<double>(claims.size())});
  };
  Examiner examiner(seed, rigour.effort, request.execution,
                    {control.stop, report, ledger, control.ranks});
  for (; index < claims.size(); index += request.shard.count) {
    if (findings.by_claim.contains(index)) continue;
    report({});
    const auto& [topic, claim] = claims[index];
    try {
      Finding finding = claim.check(examiner, level);
      if (control.stop_requested()) break;
      findings.by_claim[index] =
          rows_of({claim.name, std::string(topic), claim.source, std::move(finding)});
    } catch (const Interrupted&) {
      break;
    }
    if (ledger != nullptr) ledger->keep(findings);
  }
  Verification verification = report_findings(findings, seed, rigour);
  verification.was_stopped = index < claims.size();
  verification.seconds = clock.seconds();
  return verification;
}

}  // namespace foata
