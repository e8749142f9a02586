#include "host/ledger/difference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/io/read/source.hpp"
#include "host/models/model.hpp"

namespace foata {
namespace {

std::string both(std::string_view what, std::string_view one, std::string_view other) {
  const auto shown = [](std::string_view text) { return text.empty() ? "none" : excerpt(text); };
  return fmt::format("{} ({} and {})", what, shown(one), shown(other));
}

// With formulas worked out and defaults filled in, so that 1e2 is 100.
Fields settled_parameters(const Invocation& command) {
  try {
    const Parameters parameters(find_model(command.model).parameters, command.parameters,
                                Use::sampling);
    Fields fields;
    for (const auto& [name, value] : parameters.entries()) fields[name] = to_text(value);
    return fields;
  } catch (const BadInput&) {
    return command.parameters;  // they are lists
  }
}

Fields bound_options(const Invocation& command, std::span<const std::string_view> free) {
  Fields fields;
  for (const auto& [name, texts] : command.options) {
    if (std::ranges::count(free, name) == 0) fields[name] = fmt::to_string(fmt::join(texts, "; "));
  }
  return fields;
}

std::optional<std::string> option_difference(Fields one, Fields other) {
  for (const auto& entry : other) one.try_emplace(entry.first);
  for (const auto& [name, text] : one) {
    if (text != other[name]) return both("--" + name, text, other[name]);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> difference(const Account& one, const Account& other,
                                      std::span<const std::string_view> free) {
  if (one.stream_version != other.stream_version)
    return fmt::format("the stream version ({} and {})", one.stream_version, other.stream_version);
  const Invocation& x = one.command;
  const Invocation& y = other.command;
  if (x.name != y.name) return both("the command", x.name, y.name);
  if (x.model != y.model) return both("the model", x.model, y.model);
  if (x.operands != y.operands) {
    return both("the topics", fmt::to_string(fmt::join(x.operands, " ")),
                fmt::to_string(fmt::join(y.operands, " ")));
  }
  if (x.parameters != y.parameters) {
    if (auto found = option_difference(settled_parameters(x), settled_parameters(y))) return found;
  }
  for (const auto& [file, checksum] : one.inputs) {
    if (other.inputs.contains(file) && other.inputs.at(file) != checksum)
      return fmt::format("the contents of the input '{}'", file);
  }
  return option_difference(bound_options(x, free), bound_options(y, free));
}

}  // namespace foata
