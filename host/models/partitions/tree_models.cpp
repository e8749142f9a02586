#include "host/models/partitions/tree_models.hpp"

#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> tree_models() {
  return {crp_model(), reseating_model(), poissonized_crp_model(), aldous_model(),
          poissonized_tree_model()};
}

}  // namespace foata
