#include "host/ledger/account_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/io/read/document.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/checksum.hpp"

namespace foata {
namespace {

constexpr int kCheckpointVersion = 1;
constexpr uint64_t kLedgerVersion = 1;
constexpr std::array<std::string_view, 3> kBinnings{"integer", "linear", "logarithmic"};
constexpr std::array<std::string_view, 4> kFormatsWithLedgers{kCheckpointFormat, "foata-result",
                                                              "foata-sweep", "foata-verify"};
constexpr uint32_t kMostStoredBins = 1 << 20;

// Every number but a version is a string, which any JSON tool carries over unchanged.
template <class Number>
Number read_number(const Json& json) {
  const auto& text = json.get_ref<const std::string&>();
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    throw BadInput(fmt::format("{} is not a number in range", excerpt(text)));
  return number;
}

const Json::array_t& elements_of(const Json& json) { return json.get_ref<const Json::array_t&>(); }

SampleSet read_set(const Json& json) {
  SampleSet set;
  for (const Json& each : elements_of(json)) {
    const SampleRange range{read_number<uint64_t>(each.at("first")),
                            read_number<uint64_t>(each.at("count"))};
    if (!set.empty() && range.first <= set.ranges().back().first)
      throw BadInput("ranges of samples are out of order");
    set.add(range);
  }
  return set;
}

Json bins_json(std::span<const Column> bins) {
  Json json = Json::array();
  for (const Column& column : bins) {
    json.push_back({{"kind", kBinnings.at(static_cast<std::size_t>(column.binning))},
                    {"real", column.is_real},
                    {"count", fmt::to_string(column.bins)},
                    {"first", fmt::to_string(column.first)},
                    {"shift", fmt::to_string(column.shift)},
                    {"origin", fmt::to_string(column.origin)},
                    {"per_unit", fmt::to_string(column.bins_per_unit)}});
  }
  return json;
}

std::vector<Column> read_bins(const Json& json) {
  std::vector<Column> bins;
  for (const Json& each : elements_of(json)) {
    const auto* kind = std::ranges::find(kBinnings, each.at("kind").get<std::string>());
    const Column column{.first = read_number<uint64_t>(each.at("first")),
                        .shift = read_number<uint32_t>(each.at("shift")),
                        .bins = read_number<uint32_t>(each.at("count")),
                        .binning = static_cast<Binning>(kind - kBinnings.begin()),
                        .is_real = each.at("real").get<bool>(),
                        .origin = read_number<double>(each.at("origin")),
                        .bins_per_unit = read_number<double>(each.at("per_unit"))};
    if (kind == kBinnings.end() || column.shift >= 64 || column.bins > kMostStoredBins ||
        !std::isfinite(column.origin) || !std::isfinite(column.bins_per_unit) ||
        (column.binning == Binning::linear && (column.bins_per_unit <= 0 || !column.is_real)) ||
        (column.binning == Binning::integer && column.is_real)) {
      throw BadInput("the bins of a statistic are impossible");
    }
    bins.push_back(column);
  }
  return bins;
}

Json run_json(const std::string& key, const RunRecord& run) {
  return {{"key", key},
          {"statistics", run.statistics},
          {"bins", bins_json(run.bins)},
          {"planned", ranges_json(run.planned.ranges())},
          {"samples", ranges_json(run.samples.ranges())},
          {"next_look", fmt::to_string(run.next_look)},
          {"backends", run.provenance.backends},
          {"hardware", run.provenance.hardware},
          {"microseconds", fmt::to_string(run.provenance.microseconds)},
          {"checked_on_cpu", fmt::to_string(run.provenance.checked_on_cpu)},
          {"checked_on_reference", fmt::to_string(run.provenance.checked_on_reference)},
          {"cells", run.cells}};
}

RunRecord read_run(const Json& json) {
  RunRecord run{.bins = read_bins(json.at("bins")),
                .planned = read_set(json.at("planned")),
                .samples = read_set(json.at("samples")),
                .next_look = read_number<uint64_t>(json.at("next_look"))};
  json.at("statistics").get_to(run.statistics);
  json.at("cells").get_to(run.cells);
  json.at("backends").get_to(run.provenance.backends);
  json.at("hardware").get_to(run.provenance.hardware);
  run.provenance.microseconds = read_number<uint64_t>(json.at("microseconds"));
  run.provenance.checked_on_cpu = read_number<uint64_t>(json.at("checked_on_cpu"));
  run.provenance.checked_on_reference = read_number<uint64_t>(json.at("checked_on_reference"));
  return run;
}

Json findings_json(const Findings& findings) {
  Json claims = Json::array();
  for (const auto& [index, rows] : findings.by_claim)
    claims.push_back({{"index", fmt::to_string(index)}, {"rows", rows}});
  return {{"basis", findings.basis},
          {"planned", fmt::to_string(findings.planned)},
          {"claims", std::move(claims)}};
}

Findings read_findings(const Json& json) {
  Findings findings{.planned = read_number<uint32_t>(json.at("planned"))};
  json.at("basis").get_to(findings.basis);
  for (const Json& claim : elements_of(json.at("claims"))) {
    const auto index = read_number<uint64_t>(claim.at("index"));
    if (claim.at("rows").get_to(findings.by_claim[index]).empty() || index >= findings.planned)
      throw BadInput("a claim has no ruling, or was not planned");
  }
  return findings;
}

Json command_json(const Invocation& command) {
  return {{"name", command.name},
          {"model", command.model},
          {"parameters", command.parameters},
          {"options", command.options},
          {"operands", command.operands}};
}

Invocation read_command(const Json& json) {
  Invocation command;
  json.at("name").get_to(command.name);
  json.at("model").get_to(command.model);
  json.at("parameters").get_to(command.parameters);
  json.at("options").get_to(command.options);
  json.at("operands").get_to(command.operands);
  for (const auto& [name, texts] : command.options) {
    if (texts.empty()) throw BadInput(fmt::format("the option {} has no value", excerpt(name)));
  }
  return command;
}

std::string checksum_of(const Json& ledger) {
  return foata::checksum_of({ledger.dump(-1, ' ', false, Json::error_handler_t::replace)});
}

Account read_ledger(Json& document) {
  Json& ledger = document.at("ledger");
  if (ledger.at("version") != kLedgerVersion) {
    throw BadInput(fmt::format("its ledger has version {}, and this release reads {}",
                               excerpt(ledger["version"].dump()), kLedgerVersion));
  }
  const Json checksum = ledger.at("checksum");
  ledger.erase("checksum");
  if (checksum != checksum_of(ledger))
    throw BadInput("it was altered or damaged: the checksum of its ledger does not match");

  Account account{
      .stream_version = document.at("stream_version").get_ref<const Json::number_unsigned_t&>(),
      .command = read_command(ledger.at("command"))};
  ledger.at("inputs").get_to(account.inputs);
  for (const Json& run : elements_of(ledger.at("runs"))) {
    if (!account.runs.emplace(run.at("key").get<std::string>(), read_run(run)).second)
      throw BadInput("its ledger holds a run twice");
  }
  if (ledger.contains("findings")) account.findings = read_findings(ledger["findings"]);
  return account;
}

}  // namespace

void require_storable(const Invocation& command) {
  try {
    static_cast<void>(command_json(command).dump());
  } catch (const Json::type_error&) {
    throw BadInput("the options of a checkpoint or a shard must be UTF-8 text, as JSON is");
  }
}

void attach_account(const Account& account, Json& document) {
  Json ledger{{"version", kLedgerVersion},
              {"program", fmt::format("foata {}", program_version())},
              {"command", command_json(account.command)},
              {"inputs", account.inputs},
              {"runs", Json::array()}};
  for (const auto& [key, run] : account.runs) ledger["runs"].push_back(run_json(key, run));
  if (account.findings.planned > 0) ledger["findings"] = findings_json(account.findings);
  ledger["checksum"] = checksum_of(ledger);
  document["stream_version"] = account.stream_version;
  document["ledger"] = std::move(ledger);
}

std::string checkpoint_text(const Account& account) {
  Json document{{"format", kCheckpointFormat}, {"version", kCheckpointVersion}};
  attach_account(account, document);
  return to_text(document);
}

StoredAccount read_account(const std::string& path) {
  Json document = read_document(path, {"format", "version", "stream_version", "ledger"});
  try {
    const auto format = document.at("format").get<std::string>();
    if (std::ranges::count(kFormatsWithLedgers, format) == 0 || !document.contains("version") ||
        !document.contains("ledger")) {
      throw BadInput(
          "it has no ledger of tallies; checkpoints, shards and the results of `run` have one");
    }
    return {read_ledger(document), format == kCheckpointFormat};
  } catch (const BadInput& error) {
    refuse(path, 0, error.what());
  } catch (const Json::exception&) {
    refuse(path, 0, "it was altered or damaged: a member is missing or of the wrong type");
  }
}

}  // namespace foata
