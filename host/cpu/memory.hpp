// Host memory for samples.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

namespace foata {

// On a cache line, with room for a vector that starts at the last byte. To be freed with std::free.
void* allocate_for_samplers(std::size_t bytes);

// Not cleared, so that pages a small job never touches cost nothing.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size)
      : data_(static_cast<T*>(allocate_for_samplers(size * sizeof(T)))) {}

  T* data() const { return data_.get(); }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };
  std::unique_ptr<T, Free> data_;
};

std::uint64_t usable_host_bytes();

// Throws BadInput if `bytes` exceed that: "<what> needs ...; <advice>".
void require_host_memory(long double bytes, std::string_view what, std::string_view advice = "");

// Such as "4000000000000 bytes (4 TB)".
std::string describe_bytes(long double bytes);

}  // namespace foata
