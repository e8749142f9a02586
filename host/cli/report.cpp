#include "host/cli/report.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/ledger.hpp"
#include "host/plot/documents.hpp"

namespace foata::cli {

std::unique_ptr<plot::FigureFile> open_figure(const Arguments& arguments) {
  const auto path = arguments.text("plot");
  if (!path) return nullptr;
  if (path == arguments.text("output"))
    throw BadInput("--plot and --output must name different files");
  return std::make_unique<plot::FigureFile>(*path);
}

Report::Report(const Arguments& arguments, Forms forms)
    : caller_(arguments.caller),
      control_{.ledger = arguments.ledger, .ranks = arguments.ranks},
      shard_(arguments.text("shard")),
      prints_json_(arguments.has("json") || arguments.text("output") == "-") {
  const auto path = arguments.text("output");
  if (path == "") throw BadInput("--output must name a file");
  if (path && forms == Forms::json_or_csv) {
    saves_csv_ = boost::iends_with(*path, ".csv");
    if (!saves_csv_ && !boost::iends_with(*path, ".json") &&
        std::filesystem::path(*path).has_extension()) {
      throw BadInput(fmt::format("--output must end in .csv or .json, not '{}'", *path));
    }
  } else if (path && (boost::iends_with(*path, ".csv") || boost::iends_with(*path, ".npy"))) {
    throw BadInput(fmt::format(
        "--output saves JSON here, so it should not be named '{}'; sweep and sample write tables",
        *path));
  }
  if (path && *path != "-") file_ = std::make_unique<OutputFile>(*path);
  figure_ = open_figure(arguments);
}

const Control& Report::control(const std::string& unit) {
  if (caller_ != nullptr) caller_->unit = unit;
  if (caller_ == nullptr && !terminal_) terminal_.emplace(!file_ && !figure_, unit);
  const Control& watching = caller_ != nullptr ? caller_->control : terminal_.value().control();
  control_.stop = watching.stop;
  control_.on_progress = watching.on_progress;
  return control_;
}

Json Report::with_ledger(Json document) const {
  if (shard_) document["shard"] = *shard_;
  if (control_.ledger == nullptr) return document;
  const Account& account = control_.ledger->account();
  if (!account.missing.empty()) document["missing"] = account.missing;
  attach_account(account, document);
  return document;
}

void Report::deliver(const std::function<Json()>& document,
                     const std::function<std::string()>& text,
                     const std::function<std::string()>& csv) {
  if (terminal_) terminal_->erase_bar();
  Ledger* ledger = control_.ledger;
  if (ledger != nullptr && ledger->is_closed() && !control_.stop_requested())
    ledger->require_all_read();
  // If one output fails, the others still save the work.
  std::exception_ptr failure;
  const auto attempt = [&](const auto& output) {
    try {
      output();
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  };
  if (ledger != nullptr) attempt([&] { ledger->save(); });
  const bool needs_json = caller_ != nullptr || prints_json_ || (file_ && !saves_csv_) || figure_;
  const std::string json = needs_json ? to_text(with_ledger(document())) : "";
  const std::string footnote =
      shard_ ? fmt::format("\nThis is shard {} alone; `foata merge` joins the shards.\n", *shard_)
             : "";
  attempt([&] {
    if (file_) file_->write(saves_csv_ ? csv() : json);
    if (file_) file_->commit();
  });
  attempt([&] {
    if (caller_ == nullptr) return write_to_stdout(prints_json_ ? json : text() + footnote);
    caller_->json = json;
    caller_->text = text() + footnote;
  });
  // Read back from its text, the document is exactly what `foata plot` would see.
  attempt([&] {
    if (figure_) figure_->draw(plot::figure_of(plot::Documents(1, Json::parse(json))));
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace foata::cli
