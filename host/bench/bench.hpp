// Times the back ends against each other, after checking that they agree.
#pragma once

#include "host/driver/control.hpp"
#include "host/io/result_json.hpp"
#include "host/request/request.hpp"

namespace foata {

struct Timing {
  Sampling sampling;
  double elements_per_second = 0;  // over the whole run, start-up included
};

struct BenchCase {
  std::string name;
  Request request;
  double elements = 1;  // in one sample; 1 where whole samples are counted
  bool makes_objects = false;
  std::vector<Timing> timings;  // by back end, the reference last
};

struct BenchReport {
  std::vector<BenchCase> cases;
  std::string gpu_obstacle;
  double gpu_start_seconds = 0;  // paid once a process, and in no timing
};

// The main jobs; and those with each model's example and each group of statistics.
std::vector<BenchCase> standard_cases();
std::vector<BenchCase> all_cases();

// Each timing lasts about `seconds`. Throws CheckFailed if a back end differs from the reference.
BenchReport bench(const std::vector<BenchCase>& cases, const Execution& execution, double seconds,
                  const Control& control = {});

Json to_json(const BenchReport& report);
std::string to_text(const BenchReport& report);

}  // namespace foata
