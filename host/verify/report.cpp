// A verification as JSON and as text.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "host/io/result_json.hpp"
#include "host/io/table.hpp"
#include "host/sweep/tails.hpp"
#include "host/verify/verify.hpp"

namespace foata {
namespace {

using Number = std::optional<double>;

Number difference(Number value, Number from) {
  return value && from ? Number(*value - *from) : std::nullopt;
}

Json comparison_json(const Comparison& comparison) {
  Json json = Json::object();
  if (!comparison.setting.empty()) json["setting"] = comparison.setting;
  const std::initializer_list<std::pair<const char*, Number>> numbers{
      {"size", comparison.size},
      {"claimed", comparison.claimed},
      {"exact", comparison.exact},
      {"sampled", comparison.sampled},
      {"standard_error", comparison.standard_error},
      {"margin", comparison.margin},
      {"sampling_error", difference(comparison.sampled, comparison.exact)},
      {"claim_error", difference(comparison.exact, comparison.claimed)}};
  for (const auto& [name, value] : numbers) json[name] = value ? Json(*value) : Json();
  json["samples"] = comparison.samples;
  if (comparison.seed) json["seed"] = std::to_string(*comparison.seed);
  return json;
}

Json ruling_json(const Ruling& ruling) {
  const Finding& finding = ruling.finding;
  Json json{{"name", ruling.name},
            {"verdict", name_of(finding.verdict)},
            {"reason", finding.reason},
            {"detectable_error", finding.detectable ? Json(*finding.detectable) : Json()}};
  if (!ruling.topic.empty()) json.update({{"topic", ruling.topic}, {"source", ruling.source}});
  json["comparisons"] = Json::array();
  for (const Comparison& each : finding.comparisons) {
    json["comparisons"].push_back(comparison_json(each));
  }
  return json;
}

std::string format_error(Number value, Number from) {
  if (!value || !from) return "-";
  if (std::abs(*value - *from) <= 1e-14 * std::abs(*from)) return "0";
  return *from == 0 ? format_number(value, 2) : format_share((*value - *from) / *from);
}

std::string comparisons_text(const std::vector<Comparison>& comparisons) {
  Table table;
  table.add({"", "samples", "sampled", "± error", "exact", "claimed", "sampled/exact-1",
             "exact/claimed-1", "sampled/claimed-1"});
  for (const Comparison& each : comparisons) {
    table.add({"  " + each.setting, each.samples > 0 ? format_count(each.samples) : "-",
               format_number(each.sampled, 8), format_number(each.standard_error, 2),
               format_number(each.exact, 8), format_number(each.claimed, 8),
               format_error(each.sampled, each.exact), format_error(each.exact, each.claimed),
               format_error(each.sampled, each.claimed)});
  }
  return table.text();
}

std::string detectable_text(const Finding& finding) {
  return finding.detectable ? format_share(*finding.detectable) : "-";
}

std::string own_claim_text(const Ruling& ruling) {
  const Finding& finding = ruling.finding;
  return fmt::format("{}: {}\n  {}\n  smallest detectable error: {}\n\n{}\n",
                     name_of(finding.verdict), ruling.name, finding.reason,
                     detectable_text(finding), comparisons_text(finding.comparisons));
}

std::string catalogue_text(const std::vector<Ruling>& rulings) {
  Table table("<<><");
  table.add({"verdict", "claim", "detectable", "evidence"});
  const Ruling* previous = nullptr;
  std::vector<std::string> sources;
  for (const Ruling& ruling : rulings) {
    if (previous == nullptr || previous->topic != ruling.topic) table.add({ruling.topic + ':'});
    previous = &ruling;
    const auto number = std::ranges::find(sources, ruling.source) - sources.begin();
    if (number == std::ssize(sources)) sources.push_back(ruling.source);
    table.add({fmt::format("  {}", name_of(ruling.finding.verdict)),
               fmt::format("{} [{}]", ruling.name, number + 1), detectable_text(ruling.finding),
               ruling.finding.reason});
  }
  std::string text = table.text() + '\n';
  for (std::size_t k = 0; k < sources.size(); ++k)
    text += fmt::format("[{}] {}\n", k + 1, sources[k]);
  return text + '\n';
}

}  // namespace

Json to_json(const Verification& verification) {
  Json json = document_header("foata-verify", 1);
  json.update({{"seed", std::to_string(verification.seed)},
               {"false_alarm", verification.false_alarm},
               {"false_alarm_per_claim", verification.level_per_claim()},
               {"complete", !verification.was_stopped},
               {"seconds", verification.seconds},
               {"title", verification.title},
               {"axis", verification.axis},
               {"claims", Json::array()}});
  for (const Ruling& ruling : verification.rulings) json["claims"].push_back(ruling_json(ruling));
  return json;
}

std::string to_text(const Verification& verification) {
  std::string text;
  const std::vector<Ruling>& rulings = verification.rulings;
  if (!rulings.empty() && !rulings.front().topic.empty()) {
    text = catalogue_text(rulings);
  } else {
    if (!rulings.empty()) text = verification.title + "\n\n";
    for (const Ruling& ruling : rulings) text += own_claim_text(ruling);
  }
  if (verification.was_stopped) {
    text += fmt::format("PARTIAL: {} of {} claims judged on the samples so far\n", rulings.size(),
                        verification.planned);
  }
  return text +
         fmt::format(
             "{} pass, {} inconclusive, {} fail; seed {}, {}\nFalse-alarm level {:g} for the "
             "whole run: no claim fails within {:.2f} standard errors\n",
             verification.count(Verdict::pass), verification.count(Verdict::inconclusive),
             verification.count(Verdict::fail), verification.seed,
             format_duration(verification.seconds), verification.false_alarm,
             normal_threshold(verification.level_per_claim()));
}

}  // namespace foata
