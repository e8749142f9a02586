#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> packing_claims() { return {}; }

}  // namespace foata
