// An input file held in memory, and the form of the messages that refuse it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace foata {

inline constexpr std::size_t max_input_bytes = std::size_t{1} << 31;
inline constexpr std::size_t max_input_values = 100'000'000;

struct Source {
  std::string name;  // as messages show it
  std::string bytes;
  // The values of an array in the caller's memory; `bytes` then holds only its NPY header.
  std::string_view lent_values;
};

// While one exists, `read_source` on its thread takes these sources' names for their paths.
class LentSources {
 public:
  explicit LentSources(std::vector<Source> sources);
  ~LentSources();
  LentSources(const LentSources&) = delete;
  LentSources& operator=(const LentSources&) = delete;

 private:
  std::vector<Source> outer_;
};

// While one exists, it sees each source that `read_source` gives on its thread.
class SourceWatch {
 public:
  using Viewer = std::function<void(const Source&)>;

  explicit SourceWatch(Viewer viewer);
  ~SourceWatch();
  SourceWatch(const SourceWatch&) = delete;
  SourceWatch& operator=(const SourceWatch&) = delete;

 private:
  Viewer outer_;
};

// The path `-` is standard input.
Source read_source(const std::string& path);

// Throws BadInput as "FILE, line LINE: CAUSE". An empty name and a line of 0 are left out.
[[noreturn]] void refuse(std::string_view file, std::size_t line, std::string_view cause);

inline void require_within_value_limit(std::string_view file, std::size_t count) {
  if (count <= max_input_values) return;
  refuse(file, 0, "more than the limit of " + std::to_string(max_input_values) + " values");
}

// A piece of the input, quoted and cut to fit in a one-line message.
std::string excerpt(std::string_view text);

}  // namespace foata
