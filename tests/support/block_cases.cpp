#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

// With 520 samples each has a lane, and with a few each has a thread. About one move in 5,000 needs
// more than its leading bits.
const AddCases kBlockCases{
    {"up-down --blocks 2,3,5 --steps 60 --observe 7 --stats all", 520},
    {"up-down --blocks 3,7 --order up-down --sampler steps --stats all --covariance", 520},
    {"up-down --n 1e7 --blocks 2,3,5 --steps 75 --stats all", 520},
    {"up-down --blocks 2,3,5 --steps 60 --stats all --sampler steps --antithetic", 520},
    {"up-down --blocks 1,0,2,2,1,1,1,3 --steps 40 --stats all", 520},
    {"up-down --blocks 2,0,5 --weights 0.1,3.7,0 --steps 70 --sampler steps --stats all", 520},
    {"up-down --blocks 0,9,1,4 --weights 1e-7,2,1e6,0.5 --order up-down --steps 55 --stats all",
     520},
    {"up-down --n 1e9 --blocks 1,2,3,4,5 --weights 1e8 --steps 70 --stats all", 520},
    {"up-down --blocks 20,30,50 --steps 9000 --observe 7 --sampler steps --stats all", 5},
    {"up-down --blocks 20,30,40,10 --steps 5000 --sampler steps --stats all", 5},
    {"up-down --blocks 3,4,5 --steps 5000 --observe 200 --stats first_loss_time", 520},
    {"up-down --blocks 0,6 --sampler steps --stats all", 70},
    {"up-down --blocks 5,5 --steps 0 --stats all", 70},
    {"up-down --n 12 --k 12 --steps 5000 --observe 50 --sampler steps --stats all", 70},
    {"up-down --n 30 --k 9 --order up-down --steps 100", 70},
    {"up-down --n 200 --k 9 --steps 700 --observe 3", 70},
    {"up-down --blocks 1,0,3,1,1,1,1,1,1,2 --weights 0,2,0,1,0.3,0,0,5,1,0 --steps 44 --stats all",
     70},
    {"up-down --n 20 --k 11 --weights 0.7 --order up-down --steps 79 --path 4", 70, true},
    {"up-down --blocks 2,3,5 --steps 4500 --path 90", 520, true},

    {"up-down --blocks 20,30,50 --stats all --covariance", 520},
    {"up-down --blocks 30,2,9,1 --order up-down --steps 999 --observe 3 --stats first_loss_time",
     100},
    {"up-down --blocks 1,0,2,2,1,1,1,3 --steps 150 --observe 9 --sampler leaps --stats all", 520},
    {"up-down --blocks 3,4 --weights 0.3,1e-20 --steps 40", 520},
    {"up-down --blocks 0,6 --stats all", 70},
    {"up-down --n 2500 --blocks 1,2,3 --weights 0,2,0.5 --steps 1e6 --path 2", 3, true},
    {"up-down --n 14 --k 12 --order up-down --steps 400 --observe 4 --stats all", 70},
    {"up-down --n 20 --k 11 --weights 0.7 --steps 999 --path 4", 70, true},

    {"three-masses --blocks 4,6,10 --stats all --first-sample 4294967000", 1700},
    {"three-masses --blocks 3,4,0 --tree rooted --steps 20 --observe 5 --stats all", 520},
    {"three-masses --blocks 40,40,50 --tree rooted", 5},
    {"three-masses --blocks 1,1,1 --stats all", 70},
    {"three-masses --blocks 3,4,5 --steps 30 --path 10", 520, true},

    {"birth-death --blocks 2,3,5 --time 4 --observe 5 --stats all", 520},
    {"birth-death --blocks 3 --weights -0.5 --time 30 --stats size,first_share,events", 1700},
    {"birth-death --blocks 0,1,2,1,0,0,1,1 --weights 0.5,-0.3,0,2,0,1,0,0 --time 2 --observe 2 "
     "--stats all",
     520},
    {"birth-death --blocks 2,2 --clock tau --time 0.3 --observe 3", 520},
    {"birth-death --blocks 2,1 --time 50 --observe 4 --stats fixation_time,survivor", 520},
    {"birth-death --blocks 3,3 --time 9 --events 40 --capacity 10 --observe 3 --stats all", 520},
    {"birth-death --n 14 --k 9 --weights -0.2 --time 3 --stats size,survivor,events", 70},
    {"birth-death --blocks 0,1,2,1,0,0,1,1,3 --weights 0.5,-0.3,0,2,0,1,-0.9,0,0 --time 2 "
     "--observe 2 --stats all",
     70},
    {"birth-death --n 40 --k 20 --weights 0.1 --time 9 --capacity 60 --stats all", 70},
    {"birth-death --n 10 --k 10 --time 30 --stats fixation_time,survivor", 70},
    {"birth-death --blocks 900,200 --time 0.05", 520, true},
    {"birth-death --blocks 3,3 --time 9 --events 40 --capacity 10 --stats all", 520},
    {"birth-death --blocks 50,50 --time 40 --stats all", 3},
    {"birth-death --blocks 3,3 --time 9 --events 40 --capacity 10 --path 6", 520, true},
    {"birth-death --n 12 --k 10 --time 3 --events 30", 70, true},
    {"birth-death --blocks 200,0,5 --time 30 --observe 3 --stats size,blocks,heterozygosity", 520},
    {"birth-death --blocks 1,0,2,2,1,0,1,9e8 --weights 0.5,1e-9,0,2,0,1,0,30 --time 2 --path 3", 70,
     true},
    {"birth-death --n 50 --k 35 --weights 0.3 --time 2 --observe 2 --sampler leaps "
     "--stats first_share,blocks",
     70},
    // A launch ends within the last leap.
    {"birth-death --n 3000 --k 1500 --weights 0.3 --time 2 --path 3 --sampler leaps", 2, true},
};

}  // namespace
}  // namespace foata::test
