#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> block_models() { return {}; }

}  // namespace foata
