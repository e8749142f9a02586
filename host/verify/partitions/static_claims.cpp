#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> static_claims() { return {}; }

}  // namespace foata
