#include "host/models/partitions/block_models.hpp"

#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> block_models() {
  return {up_down_model(), birth_death_model(), three_masses_model()};
}

}  // namespace foata
