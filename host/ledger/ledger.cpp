#include "host/ledger/ledger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/io/read/source.hpp"
#include "host/ledger/checkpoint.hpp"
#include "host/models/model.hpp"

namespace foata {

// Stored files are searched by this text, so it must stay the same for the same run.
std::string key_of(const Request& request, std::string_view label) {
  const Model& model = find_model(request.model);
  const Parameters parameters(model.parameters, request.parameters, Use::sampling);
  std::string key = model.name;
  for (const auto& [name, value] : parameters.entries()) {
    const auto info = std::ranges::find(model.parameters, name, &ParameterInfo::name);
    if (info->fallback != to_text(value)) key += fmt::format(" {}={}", name, to_text(value));
  }
  key += fmt::format(" --seed {}", request.seed.value());
  if (!request.statistics.empty())
    key += fmt::format(" --stats {}", fmt::join(request.statistics, ","));
  if (request.covariances) key += " --covariance";
  for (const auto& [name, text] : request.estimator) key += fmt::format(" --{} {}", name, text);
  for (const auto& [name, text] : request.versus) key += fmt::format(" --vs {}={}", name, text);
  return label.empty() ? key : fmt::format("{} ({})", key, label);
}

void Ledger::refuse(std::string_view cause) const { foata::refuse(origin_, 0, cause); }

std::optional<RunRecord> Ledger::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = account_.runs.find(key);
  if (found == account_.runs.end()) return std::nullopt;
  read_.insert(key);
  return found->second;
}

void Ledger::note_inputs(const Fields& checksums) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [file, checksum] : checksums) {
    if (account_.inputs.try_emplace(file, checksum).first->second != checksum)
      refuse(fmt::format("the input '{}' has changed since its samples were drawn", file));
  }
}

bool Ledger::is_due() const {
  const std::scoped_lock lock(mutex_);
  return checkpoint_ != nullptr && checkpoint_->is_due();
}

void Ledger::keep(const std::string& key, RunRecord record) {
  const std::scoped_lock lock(mutex_);
  account_.runs[key] = std::move(record);
  save_if_due();
}

void Ledger::keep(Findings findings) {
  const std::scoped_lock lock(mutex_);
  account_.findings = std::move(findings);
  save_if_due();
}

void Ledger::save_if_due() {
  is_saved_ = false;
  if (checkpoint_ == nullptr || !checkpoint_->is_due()) return;
  checkpoint_->save(account_);
  is_saved_ = true;
}

void Ledger::save() {
  const std::scoped_lock lock(mutex_);
  if (checkpoint_ != nullptr && !is_saved_) checkpoint_->save(account_);
  is_saved_ = true;
}

void Ledger::require_all_read() const {
  for (const auto& [key, record] : account_.runs) {
    if (!record.samples.empty() && !read_.contains(key))
      refuse(fmt::format("its command does not lead to its run '{}'", key));
  }
}

}  // namespace foata
