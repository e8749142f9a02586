#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> block_claims() { return {}; }

}  // namespace foata
