#include "host/ledger/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "foata/core/error.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/cell_text.hpp"
#include "host/ledger/difference.hpp"
#include "host/request/shard.hpp"

namespace foata {
namespace {

// They say which samples to take, and not what a sample is.
constexpr std::array<std::string_view, 5> kExtents{"samples", "first-sample", "shard", "time-limit",
                                                   "target-error"};

Account read_part(const std::string& path) {
  Account account = read_account(path).account;
  // Claims in several shards may have drawn the same samples, and their verdicts are all that
  // count.
  if (account.findings.planned > 0) account.runs.clear();
  return account;
}

bool are_same_bins(const Column& one, const Column& other) {
  const auto parts = [](const Column& c) {
    return std::tie(c.binning, c.is_real, c.bins, c.first, c.shift, c.origin, c.bins_per_unit);
  };
  return parts(one) == parts(other);
}

// Why two accounts cannot be added, as it follows their names in a sentence.
std::optional<std::string> conflict(const Account& one, const Account& other) {
  if (const auto found = difference(one, other, kExtents)) return "differ in " + *found;
  if (one.findings.basis != other.findings.basis || one.findings.planned != other.findings.planned)
    return "differ in their catalogues of claims";
  for (const auto& [index, rows] : other.findings.by_claim) {
    if (one.findings.by_claim.contains(index))
      return fmt::format("overlap: both hold claim {}", index + 1);
  }
  for (const auto& [key, run] : other.runs) {
    const auto found = one.runs.find(key);
    if (found == one.runs.end()) continue;
    const RunRecord& held = found->second;
    if (held.statistics != run.statistics)
      return fmt::format("differ in the statistics of {}", key);
    if (!std::ranges::equal(held.bins, run.bins, are_same_bins))
      return fmt::format("differ in the bins of {}", key);
    if (const auto overlap = held.samples.overlap(run.samples)) {
      return fmt::format("overlap: both hold sample{} {} of {}", overlap->count == 1 ? "" : "s",
                         describe_ranges({&*overlap, 1}), key);
    }
  }
  return std::nullopt;
}

// The sum does not remember its files, so they are read again to find the one at fault.
[[noreturn]] void refuse_part(std::span<const std::string> earlier, const std::string& path,
                              const Account& part, const std::string& cause) {
  for (const std::string& other : earlier) {
    if (other == path) throw BadInput(fmt::format("'{}' is given twice, and would overlap", path));
    if (const auto found = conflict(read_part(other), part))
      throw BadInput(fmt::format("'{}' and '{}' {}", other, path, *found));
  }
  throw BadInput(fmt::format("the earlier files and '{}' {}", path, cause));
}

void add(Account& part, Account& sum) {
  sum.inputs.merge(part.inputs);
  sum.findings.by_claim.merge(part.findings.by_claim);
  sum.runs.merge(part.runs);
  for (const auto& [key, run] : part.runs) {
    RunRecord& total = sum.runs.at(key);
    total.cells = merge_cell_texts(total.cells, run.cells, 2 * run.bins.size());
    total.planned.add(run.planned);
    total.samples.add(run.samples);
    total.provenance.add(run.provenance);
    total.next_look = 0;
  }
}

// The shards that have been seen, for as long as all files are shards of one count.
class Roll {
 public:
  void call(const Invocation& command) {
    const auto text = command.options.find("shard");
    const Shard shard = text == command.options.end() ? Shard{} : parse_shard(text->second.front());
    count_ = present_.empty() || shard.count == count_ ? shard.count : 0;
    present_.add(SampleRange{shard.index + 1, 1});
  }

  std::string missing() const {
    const std::vector<SampleRange> absent = present_.missing_from({1, count_});
    if (absent.empty()) return "";
    return fmt::format("shard{} {} of {}", count_ - present_.count() == 1 ? "" : "s",
                       describe_ranges(absent), count_);
  }

 private:
  uint32_t count_ = 0;
  SampleSet present_;
};

std::string describe_gaps(const Account& account) {
  const Findings& findings = account.findings;
  if (findings.by_claim.size() < findings.planned) {
    return fmt::format("{} of {} claims", findings.planned - findings.by_claim.size(),
                       findings.planned);
  }
  for (const auto& [key, run] : account.runs) {
    const std::vector<SampleRange> gaps = run.gaps();
    if (!gaps.empty()) return fmt::format("samples {} of {}", describe_ranges(gaps), key);
  }
  return "";
}

}  // namespace

Account merge_files(std::span<const std::string> paths) {
  Account sum = read_part(paths.front());
  Roll roll;
  roll.call(sum.command);
  for (std::size_t k = 1; k < paths.size(); ++k) {
    Account part = read_part(paths[k]);
    if (const auto found = conflict(sum, part)) refuse_part(paths.first(k), paths[k], part, *found);
    try {
      roll.call(part.command);
      add(part, sum);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", paths[k], error.what()));
    }
  }
  for (const char* name : {"shard", "time-limit", "target-error"}) sum.command.options.erase(name);
  sum.missing = roll.missing();
  if (sum.missing.empty()) sum.missing = describe_gaps(sum);
  return sum;
}

}  // namespace foata
