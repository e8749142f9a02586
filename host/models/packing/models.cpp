#include "host/models/packing/models.hpp"

namespace foata {

std::vector<Model> packing_models() { return {}; }

}  // namespace foata
