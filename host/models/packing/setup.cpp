#include "host/models/packing/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "foata/models/packing/first_fit.hpp"
#include "host/io/read/source.hpp"
#include "host/request/number_list.hpp"

namespace foata::packing {
namespace {

// Uniform weights on (0, u] are multiples of 1 / kFineCapacity.
constexpr double kFineCapacity = 0x1p31;

using Names = std::initializer_list<std::string_view>;

// Refuses an option that the chosen items would ignore.
void require_only_with(const Parameters& parameters, Names options, Names sources) {
  const auto is_given = [&](std::string_view name) { return parameters.has(name); };
  const auto* option = std::ranges::find_if(options, is_given);
  if (option == options.end() || std::ranges::any_of(sources, is_given)) return;
  throw BadInput(
      fmt::format("--{} goes only with --{}", *option, fmt::join(std::span(sources), " or --")));
}

void require_one_source(const Parameters& parameters) {
  const Names sources{"n", "weights", "items", "words", "file-sizes"};
  if (std::ranges::count_if(sources, [&](auto name) { return parameters.has(name); }) != 1) {
    throw BadInput(fmt::format("give the items by exactly one of --{}",
                               fmt::join(std::span(sources), ", --")));
  }
  require_only_with(parameters, {"max-weight"}, {"n"});
  require_only_with(parameters, {"shuffle"}, {"weights", "items", "words", "file-sizes"});
  require_only_with(parameters, {"instance"}, {"items"});
  require_only_with(parameters, {"layout", "column", "header", "no-header"},
                    {"items", "file-sizes"});
  if (parameters.has("header") && parameters.has("no-header")) {
    throw BadInput("give only one of --header and --no-header");
  }
}

ItemOptions options_of(const Parameters& parameters) {
  ItemOptions options;
  if (parameters.has("capacity")) options.capacity = parameters.real("capacity");
  if (parameters.has("instance")) options.instance = parameters.text("instance");
  if (parameters.has("layout")) {
    options.layout = parameters.text("layout") == "list" ? ItemLayout::list : ItemLayout::bpplib;
  }
  if (parameters.has("column")) options.table.column = parameters.text("column");
  if (parameters.has("header") || parameters.has("no-header")) {
    options.table.header = parameters.has("header");
  }
  return options;
}

ItemList typed_list(const std::string& text, double capacity) {
  std::vector<Number> weights;
  for (const std::string& entry : list_entries(text)) {
    const std::size_t colon = entry.find(':');
    const double weight = parse_real("weights", entry.substr(0, colon),
                                     {.excludes_least = true, .greatest = capacity});
    const uint64_t copies =
        colon == std::string::npos
            ? 1
            : parse_count("weights", entry.substr(colon + 1), 1, max_input_values);
    require_within_value_limit("--weights", weights.size() + copies);
    weights.insert(weights.end(), copies, weight);
  }
  return in_common_unit(weights, capacity, "the list");
}

ItemList list_of(const Parameters& parameters) {
  const ItemOptions options = options_of(parameters);
  if (parameters.has("items")) return read_items(parameters.text("items"), options);
  if (parameters.has("words")) return read_word_lengths(parameters.text("words"), options.capacity);
  if (parameters.has("file-sizes")) return read_file_sizes(parameters.text("file-sizes"), options);
  return typed_list(parameters.text("weights"), options.capacity.value_or(1));
}

void set_uniform_weights(const Parameters& parameters, Setup& setup) {
  const double capacity = parameters.has("capacity") ? parameters.real("capacity") : 1;
  const double heaviest = parameters.has("max-weight") ? parameters.real("max-weight") : capacity;
  if (capacity != std::floor(capacity) || capacity > kFineCapacity ||
      (capacity > 1 && heaviest != std::floor(heaviest))) {
    throw BadInput(fmt::format(
        "--capacity with --n draws whole weights, so it and --max-weight must be whole numbers up "
        "to {:.0f}; leave it out for real weights in bins of size 1",
        kFineCapacity));
  }
  setup.units = capacity == 1 ? kFineCapacity : 1;
  if (heaviest > capacity || heaviest * setup.units < 1) {
    throw BadInput(fmt::format("--max-weight must be from {:.2g} to the capacity of {}, not {}",
                               1 / setup.units, capacity, heaviest));
  }
  setup.items = {low(parameters.count("n")), static_cast<uint64_t>(capacity * setup.units)};
  setup.heaviest = static_cast<uint32_t>(std::round(heaviest * setup.units));
}

}  // namespace

std::vector<ParameterInfo> packing_parameters() {
  using Info = ParameterInfo;
  constexpr RealRange kSize{.excludes_least = true, .greatest = kLargestCapacity};
  return {
      {"n", "The number of items, with independent uniform weights", Info::Count{1, kMostItems}},
      {"max-weight", "The largest uniform weight, u (default: the capacity)", kSize},
      {"weights", "A list of weights; 0.4:6 stands for six of 0.4", Info::Text{"A,B,..."}},
      {"items", "A list of weights: plain, BPPLIB or OR-Library", Info::Text{"FILE"}},
      {"words", "A text whose words are the items, by their length", Info::Text{"FILE"}},
      {"file-sizes", "A folder whose files are the items, or a list of sizes", Info::Text{"PATH"}},
      {"capacity", "The size of a bin (default: the file's, the largest word or file, or 1)",
       kSize},
      {"shuffle", "Take the list in a fresh random order for each sample", Info::Flag{}},
      {.name = "algorithm",
       .help = "How the items are packed",
       .kind = Info::Choice{{"first-fit", "first-fit-decreasing"}},
       .fallback = "first-fit"},
      {.name = "gaps",
       .help = "Add histograms of the gaps and of the weights, with so many cells",
       .kind = Info::Count{1, kMostCells},
       .selects_output = true},
      {"instance", "Which instance of an OR-Library file", Info::Text{"NAME"}},
      {"layout", "How to read a file that could be either", Info::Choice{{"list", "bpplib"}}},
      {"column", "The column of a table that has the weights, by name or number", Info::Text{"C"}},
      {"header", "The table's first row names its columns", Info::Flag{}},
      {"no-header", "The table's first row is data", Info::Flag{}},
  };
}

Setup::Setup(const Parameters& parameters)
    : shuffles(parameters.has("shuffle")),
      is_decreasing(parameters.text("algorithm") == "first-fit-decreasing"),
      cells(parameters.has("gaps") ? low(parameters.count("gaps")) : 0) {
  require_one_source(parameters);
  if (parameters.has("n")) {
    set_uniform_weights(parameters, *this);
    return;
  }
  const ItemList& read = list.emplace(list_of(parameters));
  items = {low(read.weights.size()), read.capacity};
  units = read.units;
}

}  // namespace foata::packing
