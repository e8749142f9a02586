#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "host/io/sample_writer.hpp"

namespace foata {
namespace {

static_assert(std::endian::native == std::endian::little);

class NpyWriter final : public SampleWriter {
 public:
  explicit NpyWriter(OutputFile& file) : file_(file) {}

  void begin(const SampleShape& shape) override {
    shape_ = shape;
    is_real_ = shape.object.reals || std::ranges::any_of(shape.ranges, [](const ValueRange& range) {
                 return !range.is_whole() || range.can_be_unfinished;
               });
    file_.write(header(shape.samples));
  }

  void write(const Batch& batch) override {
    if (shape_.statistics.empty())
      return write_array(batch.objects, batch.range.count * shape_.object.words);
    const uint64_t width = shape_.statistics.size();
    rows_.resize(batch.range.count * width);
    for (uint64_t s = 0; s < batch.range.count; ++s) {
      for (uint64_t c = 0; c < width; ++c) {
        const uint64_t value = batch.values[c * batch.range.count + s];
        rows_[s * width + c] =
            is_real_ ? std::bit_cast<uint64_t>(shape_.ranges[c].value_of(value)) : value;
      }
    }
    write_array(rows_.data(), rows_.size());
  }

  void end(uint64_t samples) override {
    if (samples != shape_.samples && file_.is_regular()) file_.overwrite_start(header(samples));
  }

 private:
  // Format 1.0, always 128 bytes, so that it can be rewritten in place.
  std::string header(uint64_t samples) const {
    using namespace std::string_view_literals;
    const bool is_objects = shape_.statistics.empty();
    const uint64_t times = shape_.object.times.size();
    const uint64_t entries = is_objects ? shape_.object.entries() : shape_.statistics.size();
    const std::string row =
        times == 0 ? fmt::to_string(entries) : fmt::format("{}, {}", times, entries / times);
    const std::string fields =
        fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    is_real_     ? "f8"
                    : is_objects ? "u4"
                                 : "u8",
                    samples, row);
    return fmt::format("{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv, fields);
  }

  template <class T>
  void write_array(const T* data, uint64_t size) {
    file_.write({reinterpret_cast<const char*>(data), size * sizeof(T)});
  }

  OutputFile& file_;
  SampleShape shape_;
  bool is_real_ = false;
  std::vector<uint64_t> rows_;
};

}  // namespace

std::unique_ptr<SampleWriter> make_npy_writer(OutputFile& file) {
  return std::make_unique<NpyWriter>(file);
}

}  // namespace foata
