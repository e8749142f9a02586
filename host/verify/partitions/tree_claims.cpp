#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> tree_claims() { return {}; }

}  // namespace foata
