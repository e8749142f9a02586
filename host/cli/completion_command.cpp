// `completion`: what may come next on a command line, from the commands' and models' declarations.
#include <algorithm>
#include <iterator>
#include <sstream>

#include "host/cli/common_options.hpp"
#include "host/io/output_file.hpp"
#include "host/models/model.hpp"
#include "host/verify/catalogue.hpp"

namespace foata::cli {
namespace {

using Words = std::vector<std::string>;

// With no candidate, the shell offers file names.
constexpr std::string_view kScript =
    R"(if [ -n "${ZSH_VERSION-}" ]; then autoload -U +X compinit bashcompinit && compinit && bashcompinit; fi
_foata() { COMPREPLY=($("${COMP_WORDS[0]/#\~/$HOME}" completion --line "${COMP_LINE:0:$COMP_POINT}" 2>/dev/null)); }
complete -o default -F _foata foata
)";

template <class Range>
Words names_of(const Range& items, const std::string& prefix = "") {
  Words names;
  for (const auto& item : items) names.push_back(prefix + std::string(item.name));
  return names;
}

Words values_of(const std::string& option, const Model* model, const std::string& typed) {
  if (option == "backend") return {kBackendNames.begin(), kBackendNames.end()};
  if (option == "simd") return {kIsaNames.begin(), kIsaNames.end()};
  if (model == nullptr) return {};
  if (option == "stats") return names_of(model->statistics, typed.substr(0, typed.rfind(',') + 1));
  const auto parameter = std::ranges::find(model->parameters, option, &ParameterInfo::name);
  if (parameter == model->parameters.end()) return {};
  const auto* choice = std::get_if<ParameterInfo::Choice>(&parameter->kind);
  return choice != nullptr ? choice->names : Words();
}

// `before` starts with the program's name.
Words candidates(const Words& before, const std::string& typed) {
  const std::vector<Command> commands = all_commands();
  if (before.size() < 2) return names_of(commands);
  const auto command = std::ranges::find(commands, before[1], &Command::name);
  if (command == commands.end()) return {};

  const auto named =
      std::ranges::find(all_models(), before.size() > 2 ? before[2] : "", &Model::name);
  const Model* model =
      command->model != ModelUse::none && named != all_models().end() ? &*named : nullptr;
  Words words;
  if (typed.starts_with('-')) {
    if (model != nullptr) words = names_of(model->parameters, "--");
    std::ranges::move(names_of(command->options, "--"), std::back_inserter(words));
    words.emplace_back("--help");
  } else if (before.back().starts_with("--")) {
    words = values_of(before.back().substr(2), model, typed);
  } else if (before.size() == 2) {
    if (command->model != ModelUse::none || command->operands == "MODEL")
      words = names_of(all_models());
    if (command->operands == "TOPIC")
      std::ranges::move(names_of(kTopics), std::back_inserter(words));
  }
  return words;
}

int complete_line(const Arguments& arguments) {
  const auto line = arguments.text("line");
  if (!line) {
    write_to_stdout(kScript);
    return 0;
  }
  const std::size_t last_word = line->rfind(' ') + 1;
  const std::string typed = line->substr(last_word);
  std::istringstream before(line->substr(0, last_word));
  Words words = candidates({std::istream_iterator<std::string>(before), {}}, typed);
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  std::string text;
  for (const std::string& word : words) text += word.starts_with(typed) ? word + '\n' : "";
  write_to_stdout(text);
  return 0;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the script that completes foata's words in bash and zsh",
          .options = {{"line", "TEXT", "List the words that could end this command line"}},
          .examples = {"completion >> ~/.bashrc"},
          .run = complete_line};
}

}  // namespace foata::cli
