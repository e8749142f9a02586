// Comparing what two executions of one request give.
#pragma once

#include <gtest/gtest.h>

#include "host/driver/run.hpp"
#include "host/driver/sample.hpp"

namespace foata::test {

// With a fixed seed, on the CPU. `words` is as on the command line: "record-biased --n 5 --theta
// 2"; it may hold --stats, --covariance and the options of variance reduction.
Request request_of(const std::string& words, uint64_t samples);

Request on(Request request, const Execution& execution);

// Everything in a result that depends on the samples, as text.
std::string tallies_of(const Result& result);

// The values of `sample --stats`: a row for each sample.
std::vector<std::vector<uint64_t>> sample_values(const Request& request);

// A request that every back end must answer alike. Each family of models lists its own in
// tests/support/<family>_cases.cpp; they are small enough for the simulated GPU.
struct Case {
  std::string words;
  uint64_t samples = 0;
  bool objects = false;  // compare the samples themselves, not their tallies
};

std::vector<Case>& all_cases();

struct AddCases {
  AddCases(std::initializer_list<Case> cases) { all_cases().insert(all_cases().end(), cases); }
};

void PrintTo(const Case& test_case, std::ostream* out);

// Expects each execution to give what the reference back end does.
void expect_agreement(const Case& test_case, const std::vector<Execution>& executions);

}  // namespace foata::test
