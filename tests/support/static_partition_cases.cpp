#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

// With 520 samples each has a lane, and with a few each has a thread.
const AddCases kStaticPartitionCases{
    {"dirichlet --k 5 --part 5 --stats all --covariance", 520},
    {"dirichlet --k 3 --alpha 0.5 --stats all", 100},
    {"dirichlet --weights 0.3,0,1.5,1,1e9,0.5,7 --part 3 --stats all", 520},
    {"dirichlet --weights 1e-4,1e-300,0,1e-2 --stats all", 520},
    {"dirichlet --k 4133 --alpha 1e-5 --part 4100 --stats all", 3},
    {"dirichlet --k 4133 --stats all", 3},
    {"dirichlet --k 1 --alpha 3", 50},
    {"dirichlet --weights 0.5,1,2 --first-sample 4294967200", 200, true},
    {"dirichlet --k 2101 --alpha 0.5", 3, true},
    {"dirichlet --k 33 --alpha 1e-3", 70, true},

    {"multinomial --n 150 --weights 3,0,1,9,2,0 --part 4 --stats all", 520},
    {"multinomial --n 1e15 --weights 1,1e-15,1e-9,1e-14 --part 4 --stats all", 200},
    {"multinomial --n 300 --weights 0.01,2,0,0.5,1 --dirichlet --stats all", 520},
    {"multinomial --n 2500 --k 4100 --stats all", 3},
    {"multinomial --n 4100 --k 9000 --alpha 0.01 --dirichlet --stats all", 3},
    {"multinomial --n 4 --weights 0,3,0,1,9,2,0,1,0 --part 4 --stats all", 520},
    {"multinomial --n 3 --weights 0.1,0,0.5,1e-300,1,0.2 --dirichlet --stats all", 520},
    {"multinomial --n 70 --k 4090", 40, true},
    {"multinomial --n 1 --k 1", 3},
    {"multinomial --n 1000 --k 4", 100, true},
    {"multinomial --n 2^32 --k 3 --alpha 0.1 --dirichlet", 100, true},

    {"paintbox --n 200 --intervals 0.4,0,0.01,0.3 --stats all", 520},
    {"paintbox --n 3 --intervals 0 --stats all", 3},
    {"paintbox --n 9 --intervals 0.1,0.1,0.1", 70, true},
    {"paintbox --n 4200 --intervals 0.2,0.3,0.5", 3, true},

    {"poisson-dirichlet --alpha 0.5 --theta 0 --stats all", 520},
    {"poisson-dirichlet --alpha 0.9 --theta -0.5 --stats largest,sticks,pair_share", 100},
    {"poisson-dirichlet --alpha 0 --theta 1e-3 --stats second", 100},
    {"poisson-dirichlet --alpha 0 --theta 2000 --stats largest", 3},
    {"poisson-dirichlet --alpha 0.3 --theta 1.7 --stats first", 100},
    {"poisson-dirichlet --alpha 0.5 --theta 0.5 --parts 5", 70, true},
    {"poisson-dirichlet --alpha 0 --theta 0.01 --parts 40", 5, true},
    {"poisson-dirichlet --alpha 0.5 --theta 0 --parts 100", 2, true},

    {"excursions --n 1", 3},
    {"excursions --n 70 --stats all", 520},
    {"excursions --n 30000 --stats all", 3},
    {"excursions --n 24 --walk bridge --stats all", 520},
    {"excursions --n 4101 --walk bridge --stats all", 3},
    {"excursions --n 4200", 3, true},
    {"excursions --n 9 --walk bridge", 100, true},
};

}  // namespace
}  // namespace foata::test
