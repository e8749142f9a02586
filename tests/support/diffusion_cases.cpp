#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

const AddCases kDiffusionCases{
    {"besq --dimension 0 --time 1 --stats all --covariance", 300},
    {"besq --dimension -1", 300},
    {"besq --dimension -3.4 --start 2 --time 1 --steps 7 --observe 3 --stats all", 130},
    {"besq --dimension 0.5 --reflect --start 0 --time 1 --observe 4 --stats all", 130},
    {"besq --dimension 1.999 --time 1e6 --steps 2 --stats all", 130},
    {"besq --dimension 3 --time 1 --steps 4100 --observe 2 --first-sample 4294967295", 2},
    // These end early, and their lanes are packed.
    {"besq --dimension -1 --time 6 --steps 100 --observe 5 --stats all", 200},
    {"besq --dimension 1 --reflect --time 30 --steps 70 --stats lifetime", 100},
    {"besq --dimension -1 --time 4 --steps 70 --path 5", 100, true},
    {"besq --dimension 2.5 --time 1", 100, true},

    {"wright-fisher --start 2,3,5 --time 2 --observe 4 --stats all", 130},
    {"wright-fisher --start 0,1,3,0 --weights 0.5,0,2,1e-3 --time 0.02 --steps 2", 130},
    {"wright-fisher --start 1,1 --weights 1e-4 --time 1e5", 130},
    {"wright-fisher --start 1,9 --time 7 --steps 70 --observe 2 --stats all", 100},
    {"wright-fisher --start 2,3,5 --weights 1 --time 1 --path 3", 70, true},

    {"bessel-clock --start 1,9 --time 0.4 --steps 8 --observe 2 --stats all", 130},
    {"bessel-clock --start 2,3,5 --weights -0.5,-0.5,0.5 --time 1 --steps 70 --stats all", 130},
    {"bessel-clock --start 0,1,1 --weights 0.1,1.3,0 --time 0.1 --steps 4 --observe 2", 70},
    {"bessel-clock --start 2,3,5 --weights -0.5 --time 0.1 --steps 6 --path 3", 70, true},
};

}  // namespace
}  // namespace foata::test
