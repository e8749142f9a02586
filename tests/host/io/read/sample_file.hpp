// Input files that last as long as one check.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "foata/core/error.hpp"

namespace foata {

class SampleFile {
 public:
  explicit SampleFile(std::string_view bytes, std::string_view extension = "txt")
      : path_(fmt::format("{}sample_{}.{}", testing::TempDir(), getpid(), extension)) {
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  SampleFile(const SampleFile&) = delete;
  SampleFile& operator=(const SampleFile&) = delete;
  ~SampleFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// What `describe` makes of the file, or else the message that refuses it.
template <class Describe>
std::string outcome(const SampleFile& file, Describe describe) {
  try {
    return describe(file.path());
  } catch (const BadInput& error) {
    const std::string message = error.what();
    EXPECT_TRUE(message.starts_with(file.path())) << message;
    EXPECT_EQ(message.find('\n'), std::string::npos) << message;
    return "refused" + message.substr(file.path().size());
  }
}

inline testing::AssertionResult is_refusal(const std::string& outcome, std::string_view cause) {
  if (outcome.starts_with("refused") && outcome.find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "expected '" << cause << "' in: " << outcome;
}

template <class T>
std::string npy_bytes(std::string_view descr, std::string_view shape, const std::vector<T>& values,
                      bool fortran_order = false, char version = 1) {
  const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n",
                                         descr, fortran_order ? "True" : "False", shape);
  std::string bytes = std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size());
  bytes.append(version == 1 ? 1 : 3, '\0');
  bytes += header;
  return bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace foata
