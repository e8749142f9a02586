#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

// A warp's tree gains a level at 33 and at 1025 bins, and a sample of over 4096 steps spans
// launches.
const AddCases kPackingCases{
    {"bin-packing --n 1 --stats all --gaps 3", 9},
    {"bin-packing --n 70 --max-weight 0.8 --stats all --gaps 7 --covariance", 5},
    {"bin-packing --n 37 --capacity 10 --stats all --gaps 10 --algorithm first-fit-decreasing", 3},
    {"bin-packing --n 45 --capacity 200 --algorithm first-fit-decreasing", 3, true},
    {"bin-packing --n 4200 --max-weight 0.5 --stats conditional_bins --gaps 4 --first-sample "
     "4294967295",
     1},
    {"bin-packing --n 1030 --max-weight 0.05 --algorithm first-fit-decreasing", 1},
    {"bin-packing --n 9", 5, true},
    // With 520 samples of a short list, each has a lane.
    {"bin-packing --n 1 --capacity 2 --stats all --gaps 3", 520},
    {"bin-packing --n 30 --capacity 12 --algorithm first-fit-decreasing --stats "
     "bins,empty_space,large_bound,first_fit_bound",
     520},
    {"bin-packing --n 512 --max-weight 0.1 --stats bins,weight_sum", 520},
    {"bin-packing --n 21 --max-weight 0.8 --stats all --gaps 7", 520},
    {"bin-packing --weights 0.5:3,1/3:7,1,0.25:6 --shuffle --stats all --gaps 12", 520},
    {"bin-packing --weights 2147483647:2,1,715827883:5 --capacity 2147483648 --shuffle --gaps 512",
     520},
    {"bin-packing --weights 0.5:9,1/3:12,1,0.25:20 --shuffle --stats all --gaps 12", 3},
    {"bin-packing --weights 3:20,7:20,2 --capacity 9 --shuffle", 3, true},
    // These capacities take two words.
    {"bin-packing --weights 5e9:9,3000000001:30,7 --capacity 1e10 --shuffle --stats all --gaps 5",
     70},
    {"bin-packing --weights 0.1234567890123:9,0.7:5 --algorithm first-fit-decreasing", 2, true},
};

}  // namespace
}  // namespace foata::test
