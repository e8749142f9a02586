#include "host/reference/reference_backend.hpp"

#include "host/cpu/threaded_backend.hpp"
#include "host/driver/interruption.hpp"
#include "host/models/host_work.hpp"
#include "host/models/own/statistics.hpp"

namespace foata {
namespace {

class ReferenceBackend final : public ThreadedBackend {
 public:
  ReferenceBackend(const Experiment& experiment, Demand demand, const Work& work, uint32_t threads)
      : ThreadedBackend(work,
                        {.chunk = work.coupling.unit(),
                         .object_words = object_words(experiment, work),
                         .other_bytes = experiment.reference_bytes()},
                        thread_count(threads)),
        experiment_(experiment),
        demand_(std::move(demand)),
        object_words_(object_words(experiment, work)) {}

  std::string hardware() const override { return processor_name() + ", " + describe_threads(); }

 private:
  static uint64_t object_words(const Experiment& experiment, const Work& work) {
    return work.objects ? experiment.object_format().words : 0;
  }

  bool run(const Task& task) const override {
    const InterruptionScope scope([&] { return task.pulse->keep_going(0); });
    std::vector<uint64_t> values(demand_.statistics.size());
    for (uint64_t s = 0; s < task.range.count; ++s) {
      const Stream<Solo> stream = stream_of(work().seed, task.range.first + s, work().coupling);
      try {
        experiment_.reference(
            stream, demand_,
            {values, {task.objects + s * object_words_, object_words_}, task.counts});
      } catch (const Interrupted&) {
        return false;
      } catch (const StatisticFailed& error) {
        fail_on_sample(stream, error);
      }
      for (std::size_t c = 0; c < values.size(); ++c)
        task.values[c * task.value_stride + s] = values[c];
    }
    return true;
  }

  const Experiment& experiment_;
  Demand demand_;
  uint64_t object_words_;
};

}  // namespace

std::unique_ptr<Backend> make_reference_backend(const Experiment& experiment, Demand demand,
                                                const Work& work, uint32_t threads) {
  return std::make_unique<ReferenceBackend>(experiment, std::move(demand), work, threads);
}

}  // namespace foata
