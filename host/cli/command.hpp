// A command of the program, described without the parser, so that only program.cpp compiles CLI11.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/driver/control.hpp"
#include "host/request/parameters.hpp"

namespace foata::cli {

struct Option {
  std::string name;         // without dashes
  std::string placeholder;  // empty for a flag
  std::string help;
  char letter = 0;  // its short form
};

// A program that runs a command within itself, and takes the terminal's place.
struct Caller {
  Control control;
  std::string unit = "samples";  // of its progress
  std::string json;              // what the command would have printed, with and without --json
  std::string text;
};

// What the user typed.
struct Arguments {
  std::string model;  // empty if the command names none
  ParameterTexts parameters;
  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> operands;
  Caller* caller = nullptr;
  Ledger* ledger = nullptr;
  Ranks* ranks = nullptr;

  bool has(const std::string& option) const { return options.contains(option); }
  // The text of an option that is given at most once.
  std::optional<std::string> text(const std::string& option) const {
    return has(option) ? std::optional(options.at(option).front()) : std::nullopt;
  }
  std::vector<std::string> texts(const std::string& option) const {
    return has(option) ? options.at(option) : std::vector<std::string>();
  }
};

enum class ModelUse { none, optional, required };

struct Command {
  std::string name;
  std::string summary;
  ModelUse model = ModelUse::none;  // with a model come its parameters as options
  std::vector<Option> options;
  std::vector<std::string> repeatable;     // the options that may be given several times
  std::string operands;                    // their placeholder; empty if there are none
  std::vector<std::string> examples;       // each without the leading `foata`
  int (*run)(const Arguments&) = nullptr;  // returns the exit code
};

inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitFault = 3;

Command run_command();
Command sample_command();
Command exact_command();
Command sweep_command();
Command compare_command();
Command explore_command();
Command verify_command();
Command measure_command();
Command fit_command();
Command merge_command();
Command plot_command();
Command bench_command();
Command models_command();
Command devices_command();
Command completion_command();

std::vector<Command> all_commands();

// Returns the exit code. Throws BadInput, CheckFailed, Fault and Interrupted.
int execute(const Command& command, const Arguments& arguments);

std::vector<Command> all_commands();

// Returns the exit code. Throws BadInput, CheckFailed, Fault and Interrupted.
int execute(const Command& command, const Arguments& arguments);

}  // namespace foata::cli
