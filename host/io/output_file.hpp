// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace foata {

// Writes beside the target and renames on `commit`, so an earlier file survives any failure.
// Devices, pipes and standard output are written directly.
class OutputFile {
 public:
  // An empty path or `-` is standard output. Throws BadInput if the file cannot be written. A
  // caller that alone writes the target may name the temporary, and so reuse one that a kill left.
  explicit OutputFile(const std::string& path = "", std::string temporary = "");
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // These throw Fault, naming the file.
  void write(std::string_view bytes);
  void overwrite_start(std::string_view bytes);
  void commit();

  bool is_regular() const { return !temporary_.empty(); }

 private:
  bool create_temporary();
  std::FILE* stream();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::string temporary_;
  std::FILE* file_ = stdout;
};

void write_to_stdout(std::string_view text);

}  // namespace foata
