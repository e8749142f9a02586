#include "host/cli/keywords.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/models/model.hpp"

namespace foata::cli {
namespace {

std::string text_of(const std::string& name, const std::vector<std::string>& texts, bool is_flag) {
  if (is_flag != texts.empty()) {
    throw BadInput(fmt::format("{} {}", variable_name(name),
                               is_flag ? "must be True or False" : "needs a value"));
  }
  return is_flag ? "true" : fmt::to_string(fmt::join(texts, ","));
}

}  // namespace

Command find_command(const std::string& name) {
  const std::vector<Command> commands = all_commands();
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found == commands.end()) throw BadInput(fmt::format("there is no command '{}'", name));
  return *found;
}

Arguments arguments_from(const Command& command, const std::string& model,
                         const Keywords& keywords) {
  Arguments arguments{.model = model};
  std::vector<std::string> known;
  const auto given = [&](const std::string& name) {
    const auto found = keywords.find(known.emplace_back(variable_name(name)));
    return found == keywords.end() ? nullptr : &found->second;
  };
  if (!model.empty() || command.model == ModelUse::required) {
    for (const ParameterInfo& info : find_model(model).parameters) {
      const bool is_flag = std::holds_alternative<ParameterInfo::Flag>(info.kind);
      if (const auto* texts = given(info.name))
        arguments.parameters[info.name] = text_of(info.name, *texts, is_flag);
    }
  }
  for (const Option& option : command.options) {
    const auto* texts = option.name == "json" ? nullptr : given(option.name);
    if (texts == nullptr) continue;
    const std::string text = text_of(option.name, *texts, option.placeholder.empty());
    arguments.options[option.name] =
        std::ranges::count(command.repeatable, option.name) > 0 ? *texts : std::vector{text};
  }
  for (const auto& [keyword, texts] : keywords) {
    if (std::ranges::count(known, keyword) > 0) continue;
    throw BadInput(
        fmt::format("{} takes {}, not '{}'", command.name, fmt::join(known, ", "), keyword));
  }
  return arguments;
}

std::vector<std::string> describe_keywords(const std::string& command) {
  std::vector<std::string> lines;
  for (const Option& option : find_command(command).options) {
    if (option.name != "json") lines.push_back(variable_name(option.name) + ": " + option.help);
  }
  return lines;
}

}  // namespace foata::cli
