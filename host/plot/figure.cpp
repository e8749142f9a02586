#include "host/plot/figure.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <memory>
#include <sstream>

#include "foata/core/error.hpp"
#include "host/plot/script.hpp"

namespace foata::plot {
namespace {

namespace fs = std::filesystem;

ImageFormat format_of(const std::string& path) {
  const std::string ending = fs::path(path).extension();
  if (strcasecmp(ending.c_str(), ".png") == 0) return ImageFormat::png;
  if (strcasecmp(ending.c_str(), ".svg") == 0) return ImageFormat::svg;
  if (strcasecmp(ending.c_str(), ".pdf") == 0) return ImageFormat::pdf;
  throw BadInput(fmt::format("a figure's file must end in .png, .svg or .pdf, not '{}'", path));
}

std::string find_gnuplot() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path program = fs::path(folder) / "gnuplot";
    if (access(program.c_str(), X_OK) == 0 && fs::is_regular_file(program)) return program;
  }
  throw BadInput(
      "figures need gnuplot, which is not on the PATH; ./foata installs it (the package is "
      "gnuplot-nox on Debian and Ubuntu, gnuplot on conda-forge)");
}

// Files rather than pipes, so that neither side can wait for the other.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view text = "") : file_(std::tmpfile()) {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw Fault(fmt::format("cannot write a temporary file: {}", std::strerror(errno)));
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string contents() const {
    std::string text(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), ' ');
    if (pread(descriptor(), text.data(), text.size(), 0) != std::ssize(text))
      throw Fault("cannot read what gnuplot wrote");
    return text;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> file_;
};

std::string run_gnuplot(std::string program, const std::string& script) {
  const ScratchFile input(script);
  const ScratchFile image;
  const ScratchFile messages;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, image.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
  std::string without_user_settings = "--default-settings";
  const std::array<char*, 3> words{program.data(), without_user_settings.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Fault(fmt::format("cannot start {}: {}", program, std::strerror(error)));

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  std::string bytes = image.contents();
  if (status == 0 && !bytes.empty()) return bytes;
  std::string last_message = "it gave no reason";
  std::istringstream lines(messages.contents());
  for (std::string line; std::getline(lines >> std::ws, line);) last_message = line;
  throw Fault("gnuplot could not draw the figure: " + last_message);
}

}  // namespace

FigureFile::FigureFile(const std::string& path)
    : format_(format_of(path)), gnuplot_(find_gnuplot()), file_(path) {}

void FigureFile::draw(const Figure& figure) {
  constexpr std::size_t kMostPanels = 100;
  if (figure.panels.empty()) {
    throw BadInput(
        "this result holds no distribution or series to draw; `foata run --plot` draws histograms");
  }
  if (figure.panels.size() > kMostPanels) {
    throw BadInput(fmt::format("a figure holds at most {} panels, not {}; choose some with --stats",
                               kMostPanels, figure.panels.size()));
  }
  file_.write(run_gnuplot(gnuplot_, gnuplot_script(figure, format_)));
  file_.commit();
}

}  // namespace foata::plot
