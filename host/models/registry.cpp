#include <fmt/format.h>
#include <fmt/ranges.h>

#include "foata/core/error.hpp"
#include "host/models/chains/models.hpp"
#include "host/models/model.hpp"
#include "host/models/permutations/models.hpp"
#include "host/models/sequences/models.hpp"

namespace foata {

const std::vector<Model>& all_models() {
  static const std::vector<Model> models{
      record_biased_model(), ewens_model(),  mallows_model(), uniform_model(),
      no_repeat_model(),     markov_model(), list_model(),
  };
  return models;
}

const Model& find_model(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Model& model : all_models()) {
    if (model.name == name) return model;
    names.push_back(model.name);
  }
  throw BadInput(
      fmt::format("the model must be one of {}, not '{}'", fmt::join(names, ", "), name));
}

}  // namespace foata
