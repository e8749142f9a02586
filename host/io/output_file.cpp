#include "host/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "foata/core/error.hpp"

namespace foata {

namespace fs = std::filesystem;

namespace {

// A rename survives a power cut only once its folder is on the disk. Not every system can do this.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

OutputFile::OutputFile(const std::string& path, std::string temporary) : name_("standard output") {
  if (path.empty() || path == "-") return;
  name_ = "'" + path + "'";
  file_ = nullptr;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // /dev/stdout may lead to a regular file that the shell has open for appending.
  if (fs::exists(status) && (!fs::is_regular_file(status) || path.starts_with("/dev/std") ||
                             path.starts_with("/dev/fd/"))) {
    file_ = std::fopen(path.c_str(), "ab");
    if (file_ != nullptr) return;
  } else if (!fs::exists(status) || access(path.c_str(), W_OK) == 0) {
    target_ = fs::exists(status) ? fs::canonical(path) : fs::path(path);  // keeps a link a link
    if (!temporary.empty()) std::remove(temporary.c_str());
    temporary_ = !temporary.empty() ? fs::path(std::move(temporary))
                                    : target_.parent_path() /
                                          fmt::format(".foata-{:08x}.part", std::random_device{}());
    // It is made again at the first write, so that a job that is killed before leaves nothing.
    if (create_temporary()) {
      std::fclose(std::exchange(file_, nullptr));
      std::remove(temporary_.c_str());
      return;
    }
  }
  throw BadInput(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

bool OutputFile::create_temporary() {
  file_ = std::fopen(temporary_.c_str(), "wbx");
  if (file_ == nullptr) return false;
  std::error_code error;
  const fs::file_status status = fs::status(target_, error);
  if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  return true;
}

std::FILE* OutputFile::stream() {
  if (file_ == nullptr && !create_temporary()) fail();
  return file_;
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (is_regular()) std::remove(temporary_.c_str());
}

void OutputFile::fail() const {
  throw Fault(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail();
}

void OutputFile::overwrite_start(std::string_view bytes) {
  if (std::fseek(stream(), 0, SEEK_SET) != 0) fail();
  write(bytes);
}

void OutputFile::commit() {
  if (std::fflush(stream()) != 0 || (is_regular() && fsync(fileno(file_)) != 0)) fail();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (is_regular() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  if (is_regular()) sync_folder(target_.parent_path());
  temporary_.clear();
}

void write_to_stdout(std::string_view text) {
  OutputFile output;
  output.write(text);
  output.commit();
}

}  // namespace foata
