#include "host/request/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"

namespace foata {
namespace {

Parameters::Value parse(const ParameterInfo& info, const std::string& text,
                        const Variables& variables, Use use) {
  if (const auto* count = std::get_if<ParameterInfo::Count>(&info.kind)) {
    const std::uint64_t further = use == Use::exact ? count->greatest_without_sampling : 0;
    const std::uint64_t greatest = std::max(count->greatest, further);
    try {
      return parse_count(info.name, text, count->least, greatest, variables);
    } catch (const BadInput& error) {
      const double value = evaluate(text, variables).value_or(0);
      if (info.explain_excess == nullptr || !(value > static_cast<double>(greatest))) throw;
      throw BadInput(fmt::format("{}: {}", error.what(), info.explain_excess(value)));
    }
  }
  if (const auto* range = std::get_if<RealRange>(&info.kind)) {
    return parse_real(info.name, text, *range, variables);
  }
  if (std::holds_alternative<ParameterInfo::Flag>(info.kind)) return true;
  const auto* choice = std::get_if<ParameterInfo::Choice>(&info.kind);
  if (choice != nullptr && std::ranges::count(choice->names, text) == 0) {
    throw BadInput(
        fmt::format("--{} must be {}, not '{}'", info.name, info.describe_range(), text));
  }
  return text;
}

}  // namespace

std::string ParameterInfo::describe_range() const {
  if (const auto* count = std::get_if<Count>(&kind)) {
    return fmt::format("a whole number from {} to {}", count->least, count->greatest);
  }
  if (const auto* range = std::get_if<RealRange>(&kind)) return range->describe();
  if (const auto* choice = std::get_if<Choice>(&kind)) {
    return fmt::format("one of {}", fmt::join(choice->names, ", "));
  }
  return "";
}

std::string ParameterInfo::describe() const {
  const std::string range = describe_range();
  return help + (range.empty() ? "" : ": " + range) +
         (fallback ? " (default: " + *fallback + ")" : "");
}

Parameters::Parameters(std::span<const ParameterInfo> declared, const ParameterTexts& given,
                       Use use) {
  for (const auto& [name, text] : given) {
    if (std::ranges::count(declared, name, &ParameterInfo::name) == 0) {
      throw BadInput(fmt::format("this model has no parameter --{}", name));
    }
  }
  for (const ParameterInfo& info : declared) {
    const auto found = given.find(info.name);
    const auto text = found != given.end() ? found->second : info.fallback;
    if (text) {
      entries_.emplace_back(info.name, parse(info, *text, numbers(), use));
    } else if (info.required || (info.required_for_sampling && use == Use::sampling)) {
      throw BadInput(fmt::format("--{} is required. {}", info.name, info.describe()));
    }
  }
}

bool Parameters::has(std::string_view name) const {
  return std::ranges::count(entries_, name, &Entry::first) > 0;
}

const Parameters::Value& Parameters::at(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  if (found == entries_.end()) throw std::logic_error(fmt::format("no parameter '{}'", name));
  return found->second;
}

Variables Parameters::numbers() const {
  Variables variables;
  for (const auto& [parameter, value] : entries_) {
    const std::string name = variable_name(parameter);
    if (const auto* count = std::get_if<std::uint64_t>(&value)) {
      variables[name] = static_cast<double>(*count);
    } else if (const auto* real = std::get_if<double>(&value)) {
      variables[name] = *real;
    }
  }
  return variables;
}

std::string to_text(const Parameters::Value& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

}  // namespace foata
