#include "host/reference/processes/events.hpp"

#include <algorithm>

#include "host/driver/interruption.hpp"

namespace foata::reference {
namespace {

// A chain with the two statistics that every one has.
struct History final : Observable {
  const Jumper& jumper;
  const Courses& courses;
  uint64_t lifetime = kUnfinished;
  uint64_t events = 0;
  bool is_cut_short = false;

  History(const Jumper& chain, const Courses& layout) : jumper(chain), courses(layout) {}

  uint64_t value(uint32_t measure) const override {
    if (is_cut_short && (courses.passages >> measure & 1) == 0) return kUnfinished;
    if (measure + 2 < courses.statistics) return jumper.value(measure);
    return measure + 2 == courses.statistics ? lifetime : events;
  }

  void write(std::span<uint32_t> words) const override {
    if (is_cut_short) return void(std::ranges::fill(words, kUnreachedWord));
    jumper.write(words);
  }
};

}  // namespace

void follow(Jumper& jumper, const Stream<Solo>& stream, const EventSchedule& schedule,
            const Observer& observer) {
  History history(jumper, observer.watch.courses);
  observer.see_start(history);
  uint32_t observed = 0;
  for (double clock = 0;; ++history.events) {
    interruption_point(history.events);
    const bool is_spent = history.events > schedule.budget;
    if (is_spent || jumper.size() >= schedule.capacity) {
      ++observer.output.counts[schedule.cut_cell + (is_spent ? EventSchedule::kOutOfEvents
                                                             : EventSchedule::kOutOfRoom)];
      history.is_cut_short = true;
      break;
    }
    if (jumper.rate() == 0) history.lifetime = bits_of(clock);
    const EventDraw<Solo> draw(
        stream.block(kEventPurpose, low(history.events), high(history.events)));
    clock += schedule.wait(-log(draw.uniform), jumper.rate(), jumper.size());
    while (observed < schedule.observations && schedule.time_of_stop(observed + 1) < clock) {
      jumper.reach(observed);
      observer.observe(history, observed++);
    }
    if (clock > schedule.horizon) break;
    jumper.jump(draw.fraction, clock);
  }
  if (schedule.observations == 0 && !history.is_cut_short) jumper.reach(0);
  if (observer.watch.path) {
    const uint64_t reached = widen(observed + 1) * observer.watch.state_words;
    std::ranges::fill(observer.output.object.subspan(reached), kUnreachedWord);
  }
  observer.see_end(history);
}

}  // namespace foata::reference
