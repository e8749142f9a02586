#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> static_models() { return {}; }

}  // namespace foata
