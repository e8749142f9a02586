#include "host/cli/long_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/driver/job.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/checkpoint.hpp"
#include "host/ledger/difference.hpp"
#include "host/ledger/ledger.hpp"

namespace foata::cli {
namespace {

// They say where and how a job runs and where its result goes, so they are not stored.
constexpr std::array<std::string_view, 10> kLocal{"backend",    "threads",         "simd", "check",
                                                  "json",       "output",          "plot", "extend",
                                                  "checkpoint", "checkpoint-every"};
// They say how far a job goes. The last two may change under --extend, but not for a checkpoint.
constexpr std::array<std::string_view, 6> kExtents{"samples", "time-limit",   "target-error",
                                                   "effort",  "first-sample", "shard"};

bool keeps_a_ledger(const Command& command) {
  return command.name == "run" || command.name == "sweep" || command.name == "verify";
}

void erase_local(std::map<std::string, std::vector<std::string>>& options) {
  for (const std::string_view name : kLocal) options.erase(std::string(name));
}

// Counts are spelled one way, so that they compare as text.
Invocation invocation_of(const Command& command, const Arguments& arguments) {
  Invocation invocation{command.name, arguments.model, arguments.parameters, arguments.options,
                        arguments.operands};
  erase_local(invocation.options);
  const Request request = make_request(arguments);
  invocation.options["seed"] = {fmt::to_string(request.seed.value())};
  invocation.options["first-sample"] = {fmt::to_string(request.first_sample)};
  if (request.first_sample == 0) invocation.options.erase("first-sample");
  return invocation;
}

bool are_one_file(const std::string& one, const std::string& other) {
  std::error_code unknown;
  const auto whole = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
  };
  return !whole(one).empty() && whole(one) == whole(other);
}

void refuse_misuse(const Arguments& arguments) {
  const auto checkpoint = arguments.text("checkpoint");
  if (arguments.has("checkpoint-every") && !checkpoint)
    throw BadInput("--checkpoint-every needs a --checkpoint FILE");
  for (const char* other : {"output", "plot"}) {
    if (checkpoint && are_one_file(*checkpoint, arguments.text(other).value_or("")))
      throw BadInput(fmt::format("--checkpoint and --{} must name different files", other));
  }
  if (!arguments.has("shard")) return;
  if (!arguments.has("seed")) throw BadInput("--shard needs a --seed, the same for all shards");
  if (boost::iends_with(arguments.text("output").value_or(""), ".csv"))
    throw BadInput("--shard must be saved as .json; `merge` then writes the table");
}

// The account to go on from. A checkpoint has come further than the file that it extends.
struct Start {
  std::string path;
  std::optional<Account> account;
  bool is_checkpoint = false;
};

Start find_start(const Arguments& arguments, const Checkpoint* checkpoint) {
  const bool resumes = checkpoint != nullptr && checkpoint->exists();
  const auto path = arguments.text(resumes ? "checkpoint" : "extend");
  if (!path) return {arguments.text("checkpoint").value_or("")};
  StoredAccount stored = read_account(*path);
  if (resumes && !stored.is_checkpoint)
    refuse(*path, 0, "it is a result and not a checkpoint; --extend adds samples to a result");
  if (stored.account.stream_version != kStreamVersion) {
    refuse(*path, 0,
           fmt::format("its samples are of stream version {}, and this release draws version {}; "
                       "`foata merge` shows them, but cannot add to them",
                       stored.account.stream_version, kStreamVersion));
  }
  return {*path, std::move(stored.account), resumes};
}

// Without --seed, a job that goes on keeps its own.
void settle_seed(const Start& start, Arguments& arguments) {
  if (arguments.has("seed")) return;
  const bool has_one = start.account && start.account->command.options.contains("seed");
  arguments.options["seed"] = has_one ? start.account->command.options.at("seed")
                                      : std::vector{fmt::to_string(fresh_seed())};
}

Account open_account(Start start, Invocation invocation) {
  Account fresh{.command = std::move(invocation)};
  if (!start.account) return fresh;
  const auto free = std::span(kExtents).first(kExtents.size() - (start.is_checkpoint ? 2 : 0));
  if (const auto found = difference(*start.account, fresh, free))
    throw BadInput(fmt::format("'{}' and this command differ in {}", start.path, *found));
  start.account->command = std::move(fresh.command);
  return std::move(*start.account);
}

}  // namespace

std::vector<Option> with_long_run_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"checkpoint", "FILE", "Save progress here; repeating the command resumes from it"},
       {"checkpoint-every", "T", "How often (default: from each second up to each minute)"},
       {"extend", "FILE", "Start from the samples of a saved result, and draw only the rest"},
       {"shard", "K/M", "Do only part K of M, for `foata merge`; needs --seed"}});
  return own;
}

int run_with_ledger(const Command& command, Arguments arguments) {
  if (!keeps_a_ledger(command) || arguments.ledger != nullptr) return command.run(arguments);
  refuse_misuse(arguments);
  // The tallies of a whole sweep are large, so only the document of `run` holds them unasked.
  const bool has_document = arguments.caller != nullptr || arguments.has("output") ||
                            arguments.has("json") || arguments.has("plot");
  if (!(command.name == "run" && has_document) && !arguments.has("checkpoint") &&
      !arguments.has("extend") && !arguments.has("shard")) {
    return command.run(arguments);
  }
  std::unique_ptr<Checkpoint> checkpoint;
  if (const auto path = arguments.text("checkpoint")) {
    const auto every = arguments.text("checkpoint-every");
    checkpoint = std::make_unique<Checkpoint>(
        *path, every ? std::optional(parse_seconds("checkpoint-every", *every)) : std::nullopt);
  }
  Start start = find_start(arguments, checkpoint.get());
  settle_seed(start, arguments);
  Invocation invocation = invocation_of(command, arguments);
  if (checkpoint || arguments.has("shard")) require_storable(invocation);
  const std::string origin = start.path;
  Ledger ledger(open_account(std::move(start), std::move(invocation)), origin, Ledger::State::open,
                checkpoint.get());
  arguments.ledger = &ledger;
  try {
    const int code = command.run(arguments);
    // Among many shards, some would fail a true claim by chance. The verdict is that of their
    // merge.
    return arguments.has("shard") ? 0 : code;
  } catch (const BadInput&) {
    throw;
  } catch (...) {
    ledger.save();
    throw;
  }
}

int report_account(Account account, const std::string& origin, const Arguments& outputs) {
  const std::vector<Command> commands = all_commands();
  const auto command = std::ranges::find(commands, account.command.name, &Command::name);
  if (command == commands.end() || !keeps_a_ledger(*command) ||
      !account.command.options.contains("seed")) {
    refuse(origin, 0, "its ledger is of no command that this release can merge");
  }
  for (const auto& [name, text] : account.command.parameters) {
    if (std::error_code unknown; outputs.caller == nullptr && account.inputs.contains(text) &&
                                 !std::filesystem::exists(text, unknown)) {
      refuse(origin, 0,
             fmt::format("the input '{}' is needed again, under that name, for --{}", text, name));
    }
  }
  erase_local(account.command.options);
  Arguments arguments = outputs;
  arguments.model = account.command.model;
  arguments.parameters = account.command.parameters;
  arguments.operands = account.command.operands;
  arguments.options.insert(account.command.options.begin(), account.command.options.end());
  arguments.options["backend"] = {"cpu"};
  Ledger ledger(std::move(account), origin, Ledger::State::closed);
  arguments.ledger = &ledger;
  return execute(*command, arguments);
}

}  // namespace foata::cli
