#include "host/driver/sample.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "foata/core/error.hpp"
#include "host/cpu/memory.hpp"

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

Job sample_job(const Request& request) {
  if (request.target_error || request.covariances) {
    throw BadInput("--target-error and --covariance belong to run, not to sample");
  }
  return {request, request.statistics.empty() ? Product::objects : Product::values, 1};
}

}  // namespace

std::string_view SampleShape::entry_type() const {
  const bool is_real = object.reals || std::ranges::any_of(ranges, [](const ValueRange& range) {
                         return !range.is_whole() || range.can_be_unfinished;
                       });
  return is_real ? "f8" : statistics.empty() ? "u4" : "u8";
}

std::vector<uint64_t> SampleShape::row_shape() const {
  if (!statistics.empty()) return {statistics.size()};
  if (object.times.empty()) return {object.entries()};
  return {object.times.size(), object.entries() / object.times.size()};
}

uint64_t SampleShape::row_bytes() const {
  return object.words * sizeof(uint32_t) + statistics.size() * sizeof(uint64_t);
}

void SampleShape::copy_rows(const Batch& batch, void* rows) const {
  const uint64_t count = batch.range.count;
  if (statistics.empty()) {
    std::memcpy(rows, batch.objects, count * row_bytes());
    return;
  }
  const bool is_real = entry_type() == "f8";
  auto* entry = static_cast<uint64_t*>(rows);
  for (uint64_t s = 0; s < count; ++s) {
    for (uint64_t c = 0; c < statistics.size(); ++c) {
      const uint64_t value = batch.values[c * count + s];
      *entry++ = is_real ? std::bit_cast<uint64_t>(ranges[c].value_of(value)) : value;
    }
  }
}

SampleStream::SampleStream(const Request& request, const Control& control, Place place)
    : job_(sample_job(request)),
      shape_{.samples = job_.samples,
             .object = job_.product == Product::objects ? job_.experiment().object_format()
                                                        : ObjectFormat{},
             .statistics = job_.setting.statistics,
             .ranges = job_.ranges,
             .seed = job_.seed} {
  shape_.statistics.resize(min(job_.setting.asked, shape_.statistics.size()));
  shape_.ranges.resize(shape_.statistics.size());
  BackendKind kind = job_.execution.backend;
  if (place == Place::device) {
    if (job_.product != Product::objects ||
        (kind != BackendKind::automatic && kind != BackendKind::cuda)) {
      throw BadInput("only the cuda back end leaves samples on the GPU, and without --stats");
    }
    kind = BackendKind::cuda;
  }
  // No sample is handed out before the checks have passed, so they get a simulation of their own.
  simulation_.emplace(job_, control, kind, job_.samples, job_.samples);
  if (request.time_limit) simulation_->limit_time(*request.time_limit);
  simulation_->run_checked(request.check);
  checks_ = simulation_->sampling();
  job_.keeps_objects_on_device = place == Place::device;
  if (checks_.samples == 0 && place == Place::host) return;
  simulation_.emplace(job_, control, kind, job_.samples, job_.samples);
  if (request.time_limit) simulation_->limit_time(*request.time_limit - checks_.seconds);
}

uint64_t SampleStream::draw(uint64_t count, const BatchReader& read) {
  Simulation& simulation = simulation_.value();
  const uint64_t done = simulation.tally().samples;
  simulation.run_until(done + min(count, job_.samples - done), read);
  return simulation.tally().samples - done;
}

Sampling SampleStream::sampling() const {
  Sampling sampling = simulation_.value().sampling();
  sampling.checked_on_cpu = checks_.checked_on_cpu;
  sampling.checked_on_reference = checks_.checked_on_reference;
  sampling.check_seconds = checks_.check_seconds;
  sampling.caveat = job_.experiment().caveat();
  return sampling;
}

Sampling sample(const Request& request, SampleSink& sink, const Control& control) {
  SampleStream stream(request, control);
  sink.begin(stream.shape());
  stream.draw(stream.shape().samples, [&](const Batch& batch) { sink.write(batch); });
  return stream.sampling();
}

Objects sample_objects(Request request, const Control& control) {
  request.statistics.clear();
  Objects objects;
  Collector collector(objects);
  objects.sampling = sample(request, collector, control);
  return objects;
}

}  // namespace foata
