#include "host/models/partitions/models.hpp"

namespace foata {

std::vector<Model> diffusion_models() { return {}; }

}  // namespace foata
