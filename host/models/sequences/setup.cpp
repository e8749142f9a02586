#include "host/models/sequences/setup.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "foata/core/error.hpp"
#include "host/theory/sequences/flat_fit.hpp"
#include "host/theory/sequences/lattice.hpp"

namespace foata::sequences {
namespace {

constexpr uint64_t kMostKinds = 1000;
constexpr uint64_t kMostItems = 100'000;
constexpr uint64_t kMostKindsTimesItems = 10'000'000;
constexpr double kDefaultDamping = 1.35;

std::vector<Method> all_methods() {
  const auto recomputed = [](bool has_end_state, double damping) {
    return Rule{.uses_remaining = true,
                .uses_pair_table = true,
                .is_guarded = true,
                .has_end_state = has_end_state,
                .damping = damping};
  };
  return {{"uniform", Family::uniform},
          {"flat", Family::flat},
          {"ring", Family::ring},
          {.name = "fixed"},
          {.name = "remaining", .rule = {.uses_remaining = true}},
          {.name = "remaining-guarded", .rule = {.uses_remaining = true, .is_guarded = true}},
          {.name = "fixed-matrix", .rule = {.uses_pair_table = true}},
          {.name = "recomputed-matrix", .rule = recomputed(false, 1)},
          {.name = "damped-matrix", .rule = recomputed(false, kDefaultDamping)},
          {.name = "end-state-matrix", .rule = recomputed(true, 1)},
          {"reinsert", Family::reinsertion}};
}

Method choose_method(const Parameters& parameters) {
  const std::vector<Method> methods = all_methods();
  Method method = *std::ranges::find(methods, parameters.text("method"), &Method::name);
  if (parameters.has("damping")) {
    if (method.rule.damping == 1) {
      throw BadInput("--damping belongs to --method damped-matrix, not to " + method.name);
    }
    method.rule.damping = parameters.real("damping");
  }
  return method;
}

void read_counts(const std::string& text, std::vector<std::string>& labels, Counts& counts) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
    throw BadInput("--counts must not hold line breaks or other control characters");
  }
  std::vector<std::string> entries;
  boost::split(entries, text, [](char c) { return c == ','; });
  const bool has_labels = text.find('=') != std::string::npos;
  std::set<std::string> seen;
  for (const std::string& entry : entries) {
    std::string label = std::to_string(seen.size() + 1);
    const std::size_t sign = entry.rfind('=');
    if (has_labels)
      label = sign == std::string::npos ? "" : boost::trim_copy(entry.substr(0, sign));
    if (label.empty()) {
      throw BadInput(fmt::format(
          "--counts must name every kind or none, as in A=6,B=12 or 6,12; '{}' has no name",
          entry));
    }
    if (!seen.insert(label).second) throw BadInput(fmt::format("--counts names '{}' twice", label));
    const std::string number = boost::trim_copy(has_labels ? entry.substr(sign + 1) : entry);
    const uint64_t count = parse_count("counts", number, 0, kMostItems);
    if (count == 0) continue;
    labels.push_back(label);
    counts.push_back(low(count));
  }
}

void check_size(const Counts& counts) {
  const uint64_t items = std::accumulate(counts.begin(), counts.end(), uint64_t{0});
  if (items == 0) throw BadInput("--counts must have at least one item");
  if (counts.size() > kMostKinds || items > kMostItems ||
      counts.size() * items > kMostKindsTimesItems) {
    throw BadInput(
        fmt::format("--counts may have at most {} kinds, {} items, and {} as their product, not {} "
                    "kinds and {} items",
                    kMostKinds, kMostItems, kMostKindsTimesItems, counts.size(), items));
  }
}

std::vector<double> flat_weights(const Counts& counts) {
  const auto refuse = [](const std::string& reason) {
    return BadInput(fmt::format("--method flat {}; --method ring is exactly flat too", reason));
  };
  if (lattice_steps(counts) > kMostFlatSteps) {
    throw refuse(
        fmt::format("needs a table of {:.3g} entries for these counts, and may have {:.3g}",
                    lattice_steps(counts), kMostFlatSteps));
  }
  std::optional<std::vector<double>> weights = fit_flat_weights(counts);
  if (!weights) throw refuse("could not fit its weights to these counts");
  return *std::move(weights);
}

}  // namespace

Setup::Setup(const Parameters& parameters)
    : method(choose_method(parameters)), design{.family = method.family, .rule = method.rule} {
  Counts& counts = design.counts;
  read_counts(parameters.text("counts"), labels, counts);
  check_size(counts);

  const auto largest = std::ranges::max_element(counts);
  const uint32_t others = design.items() - *largest;
  const std::string commonest = fmt::format(
      "'{}' has {} of the {} items", labels[static_cast<std::size_t>(largest - counts.begin())],
      *largest, design.items());
  if (*largest > others + 1) {
    throw BadInput(fmt::format(
        "it is impossible to avoid equal neighbours: {}, and needs {} others between them, not {}",
        commonest, *largest - 1, others));
  }
  if (design.family == Family::flat && are_equal(counts)) design.family = Family::uniform;
  if (design.family == Family::flat && *largest == others) design.family = Family::ring;
  if (*largest > others && (design.family == Family::flat || design.family == Family::ring)) {
    throw BadInput(fmt::format(
        "--method {} is impossible: {}, so it takes both ends of every sequence; use --method "
        "uniform",
        method.name, commonest));
  }
  if (design.family == Family::flat) design.position_weights = flat_weights(counts);
}

std::string Setup::describe_law() const {
  if (method.is_biased()) {
    return fmt::format(
        "Method {} is biased: it is in general neither uniform over the valid sequences nor flat "
        "over the positions. The methods uniform, flat and ring are exact.",
        method.name);
  }
  if (design.family == Family::uniform) {
    return fmt::format("Every valid sequence is equally likely. {}",
                       are_equal(design.counts)
                           ? "With equal counts, the positions are flat too."
                           : "That need not make the positions flat; --method flat or ring does.");
  }
  return fmt::format(
      "Method {} is flat over the positions, but in general not uniform: {}.", method.name,
      design.family == Family::ring ? "the first and last items always differ"
                                    : "it is the flat law that comes closest, by entropy");
}

std::vector<ParameterInfo> no_repeat_parameters() {
  ParameterInfo::Choice methods;
  for (const Method& method : all_methods()) methods.names.push_back(method.name);
  return {{.name = "counts",
           .help = "The copies of each kind, as 6,12,12 or A=6,B=12,C=12",
           .kind = ParameterInfo::Text{"LIST"},
           .required = true},
          {.name = "method",
           .help = "How to draw; all but uniform, flat and ring are biased",
           .kind = methods,
           .fallback = "uniform"},
          {.name = "damping",
           .help = fmt::format("What damped-matrix takes a count of 1 for ({} unless given)",
                               kDefaultDamping),
           .kind = RealRange{.least = 1, .greatest = 2}}};
}

}  // namespace foata::sequences
