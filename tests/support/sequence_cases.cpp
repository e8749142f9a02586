#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

const AddCases kSequenceCases{
    // The table walk, down to its smallest tables.
    {"no-repeat --counts 6,12,12 --stats all", 200},
    {"no-repeat --counts 1", 3},
    {"no-repeat --counts 2,3,4,5 --method flat", 70, true},
    // Insertion, on a line and on a ring; the second has too many kinds for counts.
    {"no-repeat --counts 3,9,1,4,4,7,2,5", 70},
    {"no-repeat --counts 1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,"
     "1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2",
     5},
    {"no-repeat --counts 2,3,5 --method ring", 70, true},
    // Rules, with and without restarts.
    {"no-repeat --counts 6,12,12 --method fixed --covariance", 140},
    {"no-repeat --counts 1,1,3,4 --method fixed-matrix", 70, true},
    {"no-repeat --counts 2,3,4,5 --method damped-matrix --damping 1.3", 70, true},
    {"no-repeat --counts 1,2,2 --method end-state-matrix --stats all", 70},
    {"no-repeat --counts 2,7,8 --method reinsert", 70, true},
    // Several launches to a sample.
    {"no-repeat --counts 1,2100,2100", 3},
    {"no-repeat --counts 40,2100,2100 --method ring", 3, true},
    {"no-repeat --counts 1400,1400,1500 --method remaining-guarded", 2, true},
    {"no-repeat --counts 400,400,400 --method remaining", 3},
    {"no-repeat --counts 300,400,700 --method reinsert", 2, true},
};

}  // namespace
}  // namespace foata::test
