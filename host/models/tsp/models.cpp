#include "host/models/tsp/models.hpp"

namespace foata {

std::vector<Model> tsp_models() { return {}; }

}  // namespace foata
