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
  double elements = 0;  // in one sample
  bool makes_objects = false;
  std::vector<Timing> timings;  // by back end, the reference last
};

struct BenchReport {
  std::vector<BenchCase> cases;
  std::string gpu_obstacle;
  double gpu_start_seconds = 0;  // paid once a process, and in no timing
};

// Each timing lasts about `seconds`. Throws CheckFailed if a back end differs from the reference.
BenchReport bench(const Execution& execution, double seconds, const Control& control = {});

Json to_json(const BenchReport& report);
std::string to_text(const BenchReport& report);

}  // namespace foata
