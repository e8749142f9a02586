#include "host/io/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "foata/core/error.hpp"

namespace foata {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path) : name_("standard output") {
  if (path.empty() || path == "-") return;
  name_ = "'" + path + "'";
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // /dev/stdout may lead to a regular file that the shell has open for appending.
  if (fs::exists(status) && (!fs::is_regular_file(status) || path.starts_with("/dev/std") ||
                             path.starts_with("/dev/fd/"))) {
    file_ = std::fopen(path.c_str(), "ab");
  } else if (fs::exists(status) && access(path.c_str(), W_OK) != 0) {
    file_ = nullptr;
  } else {
    target_ = fs::exists(status) ? fs::canonical(path) : fs::path(path);  // keeps a link a link
    temporary_ = target_.parent_path() / fmt::format(".foata-{:08x}.part", std::random_device{}());
    file_ = std::fopen(temporary_.c_str(), "wbx");
    if (file_ != nullptr && fs::exists(status))
      fs::permissions(temporary_, status.permissions(), error);
  }
  if (file_ == nullptr)
    throw BadInput(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (is_regular()) std::remove(temporary_.c_str());
}

void OutputFile::fail() const {
  throw Fault(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::overwrite_start(std::string_view bytes) {
  if (std::fseek(file_, 0, SEEK_SET) != 0) fail();
  write(bytes);
}

void OutputFile::commit() {
  if (std::fflush(file_) != 0 || (is_regular() && fsync(fileno(file_)) != 0)) fail();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (is_regular() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void write_to_stdout(std::string_view text) {
  OutputFile output;
  output.write(text);
  output.commit();
}

}  // namespace foata
