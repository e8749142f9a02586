#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

const AddCases kPermutationCases{
    // Each method of drawing, with lengths that leave part of a block and part of a vector.
    {"record-biased --n 100 --theta 50", 1100},
    {"record-biased --n 1 --theta 3", 70},
    {"record-biased --n 13 --theta 0", 70},
    {"record-biased --n 37 --theta 0.3 --covariance", 600},
    {"record-biased --n 30 --theta 1e-300", 70},
    {"record-biased --n 11 --theta 1e300", 70},
    {"record-biased --n 402 --theta 3000 --stats first,inversions", 600},
    {"record-biased --n 20 --theta 5 --first-sample 4294967200", 300},
    // Several launches to a sample, wide bins, and power sums of one and of two digits.
    {"record-biased --n 4200 --theta 2", 520},
    {"record-biased --n 9001 --theta 0.5*n", 5},
    {"record-biased --n 140000 --theta 1 --covariance", 2},
    {"record-biased --n 40000 --theta 3e7", 2},
    // Grids that divide n, that do not, and that are finer than the permutation.
    {"record-biased --n 64 --theta 20 --grid 8", 9},
    {"record-biased --n 10 --theta 2.5 --grid 3", 9},
    {"record-biased --n 3 --theta 1 --grid 7", 9},
    {"record-biased --n 4999 --theta 1500 --grid 70", 3},
    // Both decoders, at the sizes where they change.
    {"record-biased --n 1 --theta 1", 3, true},
    {"record-biased --n 23 --theta 5", 300, true},
    {"record-biased --n 256 --theta 0.1", 50, true},
    {"record-biased --n 257 --theta 9", 70, true},
    {"record-biased --n 5000 --theta 1", 35, true},
    {"record-biased --n 33000 --theta 0.5*n", 2, true},
    // Every statistic: from the code on lanes, from a stored code, and from the permutation.
    {"record-biased --n 41 --theta 6 --stats all --profiles --covariance", 60},
    {"record-biased --n 4500 --theta 2 --stats "
     "runs,peaks,major_index,longest_run,insertion_comparisons,minmax_pairs_misses",
     513},
    {"record-biased --n 4400 --theta 900 --stats all --predictor-bits 2 --profiles", 2},
    {"record-biased --n 70 --theta 3 --stats timsort_merge_cost,powersort_merge_cost", 40},
    {"uniform --n 2 --stats all --grid 1", 9},
    {"uniform --n 1 --stats all --profiles", 2},
    // The linear samplers, with workspaces in shared memory and out of it.
    {"record-biased --n 30 --theta 4 --sampler restaurant", 70, true},
    {"record-biased --n 4200 --theta 9 --sampler restaurant", 3, true},
    {"record-biased --n 32 --theta 9 --sampler word", 70, true},
    {"record-biased --n 4200 --theta 900 --sampler word", 3, true},
    {"record-biased --n 30 --theta 0.5 --sampler diagram --stats all --grid 4 --profiles", 70},
    {"record-biased --n 4200 --theta 900 --sampler diagram", 3, true},
    {"record-biased --n 90 --theta 4 --sampler word --stats records", 70},
    {"ewens --n 25 --theta 3 --stats all --grid 40 --profiles", 70},
    {"ewens --n 4300 --theta 0 --stats all --predictor-bits 2", 2},
    {"ewens --n 64 --theta 0.5", 50, true},
    {"ewens --n 67 --theta 30", 50, true},
    {"ewens --n 60 --theta 1.5 --stats cycles", 70},
    {"mallows --n 50 --q 0.9 --stats all --grid 5 --profiles", 70},
    {"mallows --n 5000 --q 1.0001 --stats all", 2},
    {"mallows --n 9 --q 1e-300", 50},
    {"mallows --n 300 --q 1-1e-15", 9, true},
    {"mallows --n 33 --q 7", 50, true},
};

}  // namespace
}  // namespace foata::test
