// Host memory for samples.
#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <string_view>

namespace foata {

// Starts on a cache line, and is not cleared, so that pages a small job never touches cost nothing.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size)
      : data_(static_cast<T*>(::operator new(size * sizeof(T), kAlignment))) {}

  T* data() const { return data_.get(); }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(T* data) const { ::operator delete(data, kAlignment); }
  };
  std::unique_ptr<T, Free> data_;
};

std::uint64_t usable_host_bytes();

// Throws BadInput if `bytes` exceed that: "<what> needs ...; <advice>".
void require_host_memory(long double bytes, std::string_view what, std::string_view advice = "");

// Such as "4000000000000 bytes (4 TB)".
std::string describe_bytes(long double bytes);

}  // namespace foata
