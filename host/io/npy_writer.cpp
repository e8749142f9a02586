#include <fmt/format.h>
#include <fmt/ranges.h>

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
    file_.write(header(shape.samples));
  }

  void write(const Batch& batch) override {
    const uint64_t bytes = batch.range.count * shape_.row_bytes();
    if (shape_.statistics.empty()) return write_bytes(batch.objects, bytes);
    rows_.resize(bytes / sizeof(uint64_t));
    shape_.copy_rows(batch, rows_.data());
    write_bytes(rows_.data(), bytes);
  }

  void end(uint64_t samples) override {
    if (samples != shape_.samples && file_.is_regular()) file_.overwrite_start(header(samples));
  }

 private:
  // Format 1.0, always 128 bytes, so that it can be rewritten in place.
  std::string header(uint64_t samples) const {
    using namespace std::string_view_literals;
    const std::string fields =
        fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    shape_.entry_type(), samples, fmt::join(shape_.row_shape(), ", "));
    return fmt::format("{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv, fields);
  }

  void write_bytes(const void* data, uint64_t bytes) {
    file_.write({static_cast<const char*>(data), bytes});
  }

  OutputFile& file_;
  SampleShape shape_;
  std::vector<uint64_t> rows_;
};

}  // namespace

std::unique_ptr<SampleWriter> make_npy_writer(OutputFile& file) {
  return std::make_unique<NpyWriter>(file);
}

}  // namespace foata
