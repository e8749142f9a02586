#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/models/chains/models.hpp"
#include "host/models/model.hpp"
#include "host/models/own/chains.hpp"
#include "host/models/packing/models.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/permutations/models.hpp"
#include "host/models/sequences/models.hpp"
#include "host/models/tsp/models.hpp"

namespace foata {
namespace {

// A user's own would be hidden by the first of its name.
template <class Named>
void refuse_repeats(const std::vector<Named>& all, std::string_view kind) {
  for (const Named& each : all) {
    if (std::ranges::count(all, each.name, &Named::name) > 1)
      throw BadInput(fmt::format("this program has more than one {} named '{}'", kind, each.name));
  }
}

}  // namespace

const std::vector<Model>& all_models() {
  static const std::vector<Model> models = [] {
    std::vector<Model> all{record_biased_model(), ewens_model(),  mallows_model(), uniform_model(),
                           no_repeat_model(),     markov_model(), list_model()};
    for (const auto family : {partition_models, packing_models, tsp_models}) {
      std::ranges::move(family(), std::back_inserter(all));
    }
    std::ranges::copy(own_models(), std::back_inserter(all));
    refuse_repeats(all, "model");
    for (const Model& model : all) refuse_repeats(model.statistics, "statistic");
    return all;
  }();
  return models;
}

const Model& find_model(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Model& model : all_models()) {
    if (model.name == name) return model;
    names.push_back(model.name);
  }
  if (name.empty()) throw BadInput(fmt::format("name a model: {}", fmt::join(names, ", ")));
  throw BadInput(
      fmt::format("the model must be one of {}, not '{}'", fmt::join(names, ", "), name));
}

}  // namespace foata
