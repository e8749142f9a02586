#include "host/cli/common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cmath>
#include <limits>

#include "foata/core/error.hpp"
#include "host/request/shard.hpp"
#include "host/variance/options.hpp"

namespace foata::cli {
namespace {

constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();

const std::vector<Option>& common_options() {
  static const std::vector<Option> all{
      {"samples", "N", "How many samples, such as 1e9 (default: 1e6 for run, 1 for sample)"},
      {"stats", "A,B",
       "Statistics, all, or NAME=FORMULA; `foata models MODEL` lists the statistics"},
      {"covariance", "", "Also estimate the covariances between the statistics"},
      {"seed", "S", "From 0 to 2^64 - 1 (default: fresh, and reported)"},
      {"first-sample", "I", "Start at this sample of the seed, counted from 0"},
      {"time-limit", "T", "Stop after T seconds, or 5m, or 2h"},
      {"target-error", "E", "Stop once every standard error is at most E, or E% of its mean"},
      {"backend", "NAME", "auto (default), cuda, cpu or reference"},
      {"threads", "T", "CPU threads (default: all cores)"},
      {"simd", "NAME", "portable, avx2 or avx512 (default: the fastest here)"},
      {"check", "N", "Replay the first N samples on the reference back end"},
      {"json", "", "Print the result as JSON, and nothing else"},
      {"output", "FILE", "Save the result as JSON", 'o'},
      {"plot", "FILE", "Draw the result, as .png, .svg or .pdf"},
  };
  return all;
}

// A comma within parentheses belongs to a formula.
std::vector<std::string> parse_names(const std::string& text) {
  std::vector<std::string> names(1);
  int depth = 0;
  for (const char c : text) {
    depth += (c == '(') - (c == ')');
    if (c == ',' && depth <= 0) {
      names.emplace_back();
    } else {
      names.back() += c;
    }
  }
  for (std::string& name : names) {
    const std::size_t formula = std::min(name.find('='), name.size());
    name = boost::erase_all_copy(name.substr(0, formula), " ") + name.substr(formula);
  }
  return names;
}

TargetError parse_target(std::string text) {
  const bool relative = text.ends_with('%');
  if (relative) text.pop_back();
  return {parse_real("target-error", text, {.excludes_least = true}) / (relative ? 100 : 1),
          relative};
}

}  // namespace

std::vector<Option> options(std::initializer_list<std::string_view> common,
                            const std::vector<Option>& own) {
  std::vector<Option> chosen;
  for (const std::string_view name : common)
    chosen.push_back(*std::ranges::find(common_options(), name, &Option::name));
  chosen.insert(chosen.end(), own.begin(), own.end());
  return chosen;
}

std::vector<Option> with_estimators(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"versus", "NAME=X", "Change a parameter, and run both settings on the same random numbers"},
       {"control", "A,B", "Control variates: statistics with exact means, or all"},
       {"antithetic", "", "Pair each sample with the one of the complemented random words"},
       {"stratify", "BY", "words (a Latin hypercube), word:J, or a statistic with an exact law"},
       {"strata", "L", "How many strata, from 2 to 16 (default)"},
       {"conditional", "", "Replace statistics by the conditional means that the model has"}});
  return options;
}

double parse_seconds(std::string_view option, std::string text) {
  const std::string typed = text;
  double unit = 1;
  for (const auto& [suffix, seconds] :
       {std::pair("ms", 0.001), {"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"d", 86400}}) {
    if (!text.ends_with(suffix)) continue;
    text.resize(text.size() - std::string_view(suffix).size());
    unit = seconds;
    break;
  }
  const double value = evaluate(text).value_or(0);
  if (!(value > 0) || std::isinf(value)) {
    throw BadInput(
        fmt::format("--{} must be a time > 0, such as 30, 5m or 2h, not '{}'", option, typed));
  }
  return value * unit;
}

std::size_t parse_choice(std::string_view option, const std::string& text,
                         std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw BadInput(
        fmt::format("--{} must be one of {}, not '{}'", option, fmt::join(names, ", "), text));
  }
  return static_cast<std::size_t>(found - names.begin());
}

Request make_request(const Arguments& arguments) {
  const auto count = [&](const std::string& option, std::uint64_t least, std::uint64_t greatest) {
    const auto text = arguments.text(option);
    return text ? std::optional(parse_count(option, *text, least, greatest)) : std::nullopt;
  };
  Request request{.model = arguments.model,
                  .parameters = arguments.parameters,
                  .covariances = arguments.has("covariance"),
                  .samples = count("samples", 1, kLargest),
                  .first_sample = count("first-sample", 0, kLargest).value_or(0),
                  .seed = count("seed", 0, kLargest),
                  .check = count("check", 0, kLargest).value_or(0),
                  .execution = {.threads = low(count("threads", 1, kMaxThreads).value_or(0))}};
  if (const auto text = arguments.text("stats")) request.statistics = parse_names(*text);
  for (const std::string_view name : variance::kOptionNames) {
    if (const auto text = arguments.text(std::string(name))) request.estimator.emplace(name, *text);
  }
  for (const std::string& text : arguments.texts("versus"))
    variance::add_change(text, request.versus);
  if (const auto text = arguments.text("time-limit"))
    request.time_limit = parse_seconds("time-limit", *text);
  if (const auto text = arguments.text("shard")) request.shard = parse_shard(*text);
  if (const auto text = arguments.text("target-error")) request.target_error = parse_target(*text);
  if (const auto text = arguments.text("backend")) {
    request.execution.backend =
        static_cast<BackendKind>(parse_choice("backend", *text, kBackendNames));
  }
  if (const auto text = arguments.text("simd"))
    request.execution.isa = static_cast<Isa>(parse_choice("simd", *text, kIsaNames));
  return request;
}

}  // namespace foata::cli
