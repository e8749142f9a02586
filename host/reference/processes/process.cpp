#include "host/reference/processes/process.hpp"

#include <cstring>

#include "host/driver/interruption.hpp"

namespace foata::reference {

void write_reals(std::span<const double> reals, std::span<uint32_t> words) {
  std::memcpy(words.data(), reals.data(), reals.size_bytes());
}

void Observer::see_start(const Observable& process) const {
  if (watch.path) process.write(output.object.first(watch.state_words));
}

void Observer::observe(const Observable& process, uint32_t observation) const {
  if (watch.path) {
    process.write(
        output.object.subspan(widen(observation + 1) * watch.state_words, watch.state_words));
  }
  const auto add = [this](uint32_t cell, uint64_t amount) { output.counts[cell] += amount; };
  for (uint32_t m = 0; m < columns.size(); ++m) {
    if ((watch.courses.followed >> m & 1) != 0) {
      watch.courses.for_each_cell(observation, m, process.value(m), add);
    }
  }
}

void Observer::see_end(const Observable& process) const {
  if (watch.state_words > 0) process.write(output.object.last(watch.state_words));
  for (uint32_t m = 0; m < columns.size(); ++m) {
    if (columns[m] >= 0) output.values.begin()[columns[m]] = process.value(m);
  }
}

void follow(Stepper& stepper, const Schedule& schedule, const Observer& observer) {
  const uint32_t wanted = observer.watch.state_words > 0 ? ~0U : observer.watch.wanted;
  uint64_t time = 0;
  const auto walk_until = [&](uint64_t end) {
    for (; time < end && !stepper.is_over(wanted); ++time) {
      interruption_point(time);
      stepper.step(time);
    }
  };
  observer.see_start(stepper);
  for (uint32_t k = 0; k < schedule.observations; ++k) {
    walk_until(schedule.observation_time(k));
    observer.observe(stepper, k);
  }
  walk_until(schedule.steps);
  observer.see_end(stepper);
}

}  // namespace foata::reference
