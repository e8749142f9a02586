#include "host/verify/catalogue.hpp"

namespace foata {

std::vector<Claim> permutation_claims() {
  return {{"mean records", "Bouvel, Non-uniform permutations biased according to their records",
           mean_is({"record-biased", {{"n", "100"}, {"theta", "50"}}, 1e6}, "records", "55.2654")}};
}

}  // namespace foata
