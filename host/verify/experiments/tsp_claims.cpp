#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> tsp_claims() { return {}; }

}  // namespace foata
