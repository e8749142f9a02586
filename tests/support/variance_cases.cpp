#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

// Between them: units of every size, strata, every kind of factor and of difference, tables and
// counts for two settings, and every shape of sampler.
const AddCases kVarianceCases{
    {"record-biased --n 20 --theta 3 --antithetic --control inversions", 530},
    {"record-biased --n 9 --theta 2.5 --stratify words --first-sample 4294967280", 530},
    {"record-biased --n 9 --theta 2 --stratify word:5 --strata 4 --control first --profiles", 530},
    {"uniform --n 6 --stats lis,descents --stratify inversions --strata 5", 530},
    {"mallows --n 300 --q 0.99 --stats inversions,pattern_132 --stratify words", 16},
    {"record-biased --n 12 --theta 3 --versus theta=4 --control all", 530},
    {"uniform --n 2 --stats first --versus n=3 --stratify word:1", 4112},
    {"tsp --n 9 --algorithm christofides --versus n=7 --control mean_edge --antithetic", 16},
    {"uniform --n 7 --stats lis,pattern_123 --versus n=9 --antithetic", 70},
    {"markov --example mixing --steps 3 --observe 2 --versus example=cyclic --antithetic", 530},
    {"markov --example mixing --steps 4 --versus steps=6 --stratify word:0", 530},
    {"no-repeat --counts 2,3,3 --method fixed --stratify words", 64},
    {"bin-packing --n 12 --stats bins,empty_space --conditional --control weight_sum --antithetic",
     64},
    {"bin-packing --n 12 --versus algorithm=first-fit-decreasing --stratify words", 48},
    {"besq --dimension 3 --start 1 --time 1 --stats value --stratify value --strata 4", 300},
    {"besq --dimension 1.5 --start 1 --time 1 --stats value --versus time=2 --antithetic", 300},
};

}  // namespace
}  // namespace foata::test
