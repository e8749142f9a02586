#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> diffusion_claims() { return {}; }

}  // namespace foata
