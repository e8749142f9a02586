#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

const AddCases kTreeCases{
    // Customers alone, after whole tables, and whole tables past the usual number.
    {"crp --n 1 --alpha 0.5 --theta 0 --ordered --stats all", 3},
    {"crp --n 30 --alpha 0.6 --theta -0.5", 100},
    {"crp --n 64 --alpha 0.9 --theta 40 --stats all", 100},
    {"crp --n 32 --alpha 0.1 --theta -0.05 --stats all", 100},
    {"crp --n 64 --alpha 0.6 --theta -0.1 --stats all", 100},
    {"crp --n 13 --alpha 0.5 --theta 1 --ordered --stats all", 100},
    {"crp --n 31 --alpha 0.5 --theta 1", 50, true},
    {"crp --n 6 --alpha 0.5 --theta 1 --customers", 50, true},
    {"crp --n 300 --alpha 0.5 --theta 0", 100},
    {"crp --n 300 --alpha 0.3 --theta 1.7 --ordered --stats all", 100},
    {"crp --n 20000 --alpha 0 --theta 0.01 --stats tables,largest", 100},
    {"crp --n 500 --alpha 0.5 --theta 0.5 --ordered", 5, true},
    {"crp --n 70 --alpha 0.4 --theta 2 --customers", 40, true},
    // Several launches to a sample.
    {"crp --n 9000 --alpha 0.95 --theta 50 --ordered", 2, true},

    {"aldous --n 2 --steps 3 --stats all", 3},
    {"aldous --n 9 --start comb --steps 70 --observe 3 --stats all", 40},
    {"aldous --n 70 --steps 5000 --path 3 --sampler steps", 2, true},
    {"aldous --n 2 --steps 1e14 --path 2", 3, true},
    {"aldous --n 9 --start comb --steps 7 --observe 3 --sampler leaps --stats all", 40},
    {"aldous --n 70 --steps 5000 --path 3", 5, true},
    // A launch ends among the arrivals, and the next among the departures.
    {"aldous --n 2600 --steps 2e4 --path 3", 1, true},

    {"reseating --n 2 --alpha 0.5 --theta 0 --steps 20 --sampler steps", 40, true},
    {"reseating --n 2 --alpha 0.5 --theta 0 --steps 20", 40, true},
    {"reseating --n 12 --alpha 0.3 --theta 1.7 --steps 90 --observe 3 --stats all", 40},
    {"reseating --n 2600 --alpha 0.5 --theta 0 --steps 2e4 --observe 3 --stats all", 1},
    {"reseating --n 12 --alpha 0.3 --theta 1.7 --steps 70 --observe 3 --stats all", 40},
    {"reseating --start 5,1,30 --alpha 0.5 --theta 0 --steps 5000 --path 3", 2, true},

    {"poissonized-tree --n 5 --time 2 --observe 3 --stats all", 40},
    {"poissonized-tree --n 8 --start comb --clock tau --time 0.3 --capacity 14 --path 3", 40, true},
    {"poissonized-tree --n 4 --time 2 --capacity 9", 200, true},
    {"poissonized-tree --n 30 --start comb --time 40 --observe 3 --stats all", 4},
    {"poissonized-tree --n 6 --start comb --time 1 --capacity 10 --observe 3 --stats all", 200},
    {"poissonized-tree --n 4 --time 2 --observe 3 --stats all --sampler steps", 20},
    {"poissonized-crp --start 4,1,2 --alpha 0.5 --theta 0 --time 3 --events 40", 200, true},
    {"poissonized-crp --n 3 --alpha 0.3 --theta 0.4 --time 4 --stats all --sampler steps", 20},
    {"poissonized-tree --n 4 --time 2 --observe 3 --stats leaves,lifetime", 40},
    {"poissonized-crp --n 3 --alpha 0.3 --theta 0.4 --time 4 --stats customers,events", 40},
    {"poissonized-crp --n 3 --alpha 0.3 --theta 0.4 --time 4 --observe 3 --stats all", 40},
    {"poissonized-crp --start 2,1 --alpha 0.5 --theta 0 --time 3 --events 20 --path 3", 40, true},
    {"poissonized-crp --n 90 --alpha 0.5 --theta 0 --clock tau --time 0.3 --capacity 150", 4},
};

}  // namespace
}  // namespace foata::test
