#include "host/driver/sample.hpp"

#include "foata/core/error.hpp"
#include "host/cpu/memory.hpp"
#include "host/driver/simulation.hpp"

namespace foata {
namespace {

class Collector final : public SampleSink {
 public:
  explicit Collector(Objects& objects) : objects_(objects) {}

  void begin(const SampleShape& shape) override {
    require_host_memory(
        static_cast<long double>(shape.samples) * shape.object.words * sizeof(uint32_t),
        "holding these samples", "stream them with `foata sample -o FILE` instead");
    objects_.words_each = shape.object.words;
    objects_.words.reserve(shape.samples * shape.object.words);
  }

  void write(const Batch& batch) override {
    objects_.words.insert(objects_.words.end(), batch.objects,
                          batch.objects + batch.range.count * objects_.words_each);
  }

 private:
  Objects& objects_;
};

}  // namespace

Sampling sample(const Request& request, SampleSink& sink, const Control& control) {
  if (request.target_error || request.covariances) {
    throw BadInput("--target-error and --covariance belong to run, not to sample");
  }
  const Job job(request, request.statistics.empty() ? Product::objects : Product::values, 1);
  Simulation simulation(job, control, job.execution.backend, job.samples, job.samples);
  if (request.time_limit) simulation.limit_time(*request.time_limit);
  sink.begin({.samples = job.samples,
              .object = job.product == Product::objects ? job.experiment().object_format()
                                                        : ObjectFormat{},
              .statistics = job.setting.statistics,
              .ranges = job.ranges,
              .seed = job.seed});
  const BatchReader write = [&](const Batch& batch) { sink.write(batch); };
  if (simulation.run_checked(request.check, write)) simulation.run_until(job.samples, write);
  Sampling sampling = simulation.sampling();
  sampling.caveat = job.experiment().caveat();
  return sampling;
}

Objects sample_objects(Request request, const Control& control) {
  request.statistics.clear();
  Objects objects;
  Collector collector(objects);
  objects.sampling = sample(request, collector, control);
  return objects;
}

}  // namespace foata
