#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> tree_models() { return {}; }

}  // namespace foata
