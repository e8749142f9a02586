#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> variance_claims() { return {}; }

}  // namespace foata
