// Builds the command line from the commands' and the models' declarations.
#include "host/cli/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "foata/core/error.hpp"
#include "host/cli/command.hpp"
#include "host/cli/launcher.hpp"
#include "host/cli/long_run.hpp"
#include "host/cli/terminal.hpp"
#include "host/driver/interruption.hpp"
#include "host/io/output_file.hpp"
#include "host/io/result_json.hpp"
#include "host/models/model.hpp"
#include "host/sweep/points.hpp"

namespace foata::cli {
namespace {

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  foata {}", fmt::join(examples, "\n  foata "));
}

std::vector<std::string> examples_for(const Command& command, const Model& model) {
  const std::string start = command.name + ' ' + model.name + ' ';
  std::vector<std::string> examples = command.examples;
  std::erase_if(examples, [&](const std::string& example) { return !example.starts_with(start); });
  return examples.empty() ? std::vector{"run " + model.name + ' ' + model.example} : examples;
}

CLI::Option* add_option(CLI::App& app, const Option& option,
                        const std::function<void(const std::string&)>& take) {
  const std::string names =
      (option.letter != 0 ? fmt::format("-{},--", option.letter) : "--") + option.name;
  if (option.placeholder.empty()) {
    return app
        .add_flag_callback(
            names, [take] { take("true"); }, option.help)
        ->disable_flag_override();
  }
  return app.add_option(names, option.help)->type_name(option.placeholder)->each(take);
}

std::string placeholder_of(const ParameterInfo& info) {
  if (const auto* text = std::get_if<ParameterInfo::Text>(&info.kind)) return text->placeholder;
  if (std::holds_alternative<ParameterInfo::Flag>(info.kind)) return "";
  if (std::holds_alternative<ParameterInfo::Choice>(info.kind)) return "NAME";
  return std::holds_alternative<RealRange>(info.kind) ? "X" : "N";
}

void add_options(CLI::App& app, const Command& command, const Model* model, Arguments& arguments) {
  if (model != nullptr) {
    for (const ParameterInfo& info : model->parameters) {
      add_option(app, {info.name, placeholder_of(info), info.describe()},
                 [&](const std::string& text) { arguments.parameters[info.name] = text; })
          ->group("Parameters");
    }
  }
  for (const Option& option : command.options) {
    CLI::Option* added = add_option(app, option, [&](const std::string& text) {
      arguments.options[option.name].push_back(text);
    });
    if (std::ranges::count(command.repeatable, option.name) > 0) added->take_all();
  }
  if (!command.operands.empty())
    app.add_option(command.operands, arguments.operands)->type_name("");
}

bool asks_for_help(const std::vector<std::string>& words) {
  return std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0;
}

// A word such as `markov` is both a topic and a model, and only a claim makes it the model.
bool reads_topics(const Command& command, const std::vector<std::string>& words) {
  const auto is_claim = [](const std::string& word) {
    return word == "--claim" || word.starts_with("--claim=");
  };
  return command.model == ModelUse::optional &&
         std::ranges::count(command.options, "claim", &Option::name) > 0 && !asks_for_help(words) &&
         std::ranges::none_of(words, is_claim);
}

// Only the model that is named gets its options, which keeps start-up short.
void add_command(CLI::App& app, const Command& command, const std::vector<std::string>& words,
                 Arguments& arguments) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  if (words.empty() || words[0] != command.name) return;
  parser.footer(examples_text(command.examples));
  add_options(parser, command, nullptr, arguments);
  if (command.model == ModelUse::none || reads_topics(command, words)) return;

  const std::string named = words.size() > 1 && !words[1].starts_with('-') ? words[1] : "";
  const bool wants_help = asks_for_help(words);
  if (command.model == ModelUse::required && (!named.empty() || !wants_help)) find_model(named);
  // Models that are listed for the help would swallow their names anywhere on the line.
  if (named.empty() && !wants_help) return;
  for (const Model& model : all_models()) {
    if (!named.empty() && model.name != named) continue;
    CLI::App& model_parser = *parser.add_subcommand(model.name, model.summary)->group("Models");
    if (named.empty()) continue;
    arguments.model = model.name;
    add_options(model_parser, command, &model, arguments);
    model_parser.footer(fmt::format("`foata models {}` lists its statistics.\n\n{}", model.name,
                                    examples_text(examples_for(command, model))));
  }
}

void protect_inputs(const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.operands;
  for (const auto& [name, text] : arguments.parameters) {
    inputs.push_back(text);
    for (const std::string& file : expand_list({.kind = ParameterInfo::Text{}}, text))
      inputs.push_back(file);
  }
  for (const std::string& change : arguments.texts("versus"))
    inputs.push_back(change.substr(change.find('=') + 1));
  const std::string output = arguments.text("output").value_or("");
  for (const std::string& input : inputs) {
    std::error_code not_a_file;
    if (std::filesystem::equivalent(output, input, not_a_file)) {
      throw BadInput(fmt::format("--output must not be the input file, '{}'", output));
    }
  }
}

// The parser's own message lists an unknown option with its value, and backwards.
std::string describe_extras(const std::vector<std::string>& extras) {
  for (const std::string& word : extras) {
    if (word.starts_with("--")) return fmt::format("there is no option {} here", word);
  }
  return fmt::format("no option takes '{}'", fmt::join(extras, " "));
}

int parse_and_run(const std::vector<std::string>& words, Ranks* ranks) {
  CLI::App app("foata: Monte Carlo for random discrete structures, on GPUs and SIMD CPUs", "foata");
  app.set_version_flag("--version", fmt::format("foata {}", program_version()));
  app.require_subcommand(0, 1);
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> names;
  std::vector<std::string> examples;
  Arguments arguments{.ranks = ranks};
  for (const Command& command : commands) {
    add_command(app, command, words, arguments);
    names.push_back(command.name);
    examples.push_back(command.examples.front());
  }
  app.footer(examples_text(examples));
  const auto named =
      words.empty() ? commands.end() : std::ranges::find(commands, words[0], &Command::name);
  if (!words.empty() && !words[0].starts_with('-') && named == commands.end()) {
    throw BadInput(
        fmt::format("the command must be one of {}, not '{}'", fmt::join(names, ", "), words[0]));
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError&) {
    const bool lacks_claim = named != commands.end() && reads_topics(*named, words);
    throw BadInput(
        fmt::format("{} ({})", describe_extras(app.remaining(true)),
                    lacks_claim ? "a model's options need a --claim; see --help" : "see --help"));
  } catch (const CLI::ParseError& error) {
    throw BadInput(fmt::format("{} (see --help)", error.what()));
  }
  if (named != commands.end()) return execute(*named, arguments);
  write_to_stdout(app.help());
  return kExitBadInput;
}

int report(std::string message, int code) {
  std::ranges::replace_if(
      message, [](char c) { return c == '\n' || c == '\r' || c == '\x1B'; }, ' ');
  std::fputs(fmt::format("foata: {}\n", message).c_str(), stderr);
  return code;
}

int exit_code_of(const std::function<int()>& work) {
  try {
    return work();
  } catch (const BadInput& error) {
    return report(error.what(), kExitBadInput);
  } catch (const CheckFailed& error) {
    return report(error.what(), kExitCheckFailed);
  } catch (const Interrupted&) {
    return report("stopped before the first sample", kExitFault);
  } catch (const std::bad_alloc&) {
    return report("out of memory", kExitFault);
  } catch (const std::exception& error) {
    return report(error.what(), kExitFault);
  }
}

}  // namespace

std::vector<Command> all_commands() {
  return {
      run_command(),     sample_command(),  exact_command(),      sweep_command(),
      compare_command(), explore_command(), verify_command(),     measure_command(),
      fit_command(),     merge_command(),   plot_command(),       bench_command(),
      models_command(),  devices_command(), completion_command(),
  };
}

int execute(const Command& command, const Arguments& arguments) {
  protect_inputs(arguments);
  return run_with_ledger(command, arguments);
}

int run_program(const std::vector<std::string>& words) {
  const auto on_rank_zero = [&](Ranks* ranks) {
    return exit_code_of([&] { return parse_and_run(words, ranks); });
  };
  const int code = exit_code_of([&] { return run_on_ranks(words, on_rank_zero); });
  return caught_signal() != 0 ? 128 + caught_signal() : code;
}

}  // namespace foata::cli
