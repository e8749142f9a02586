// Signals and the progress bar.
#pragma once

#include <array>
#include <csignal>
#include <string>

#include "host/driver/control.hpp"

namespace foata::cli {

// Slurm can send SIGUSR1 ahead of a job's time limit.
inline constexpr std::array kStoppingSignals{SIGINT, SIGTERM, SIGHUP, SIGUSR1};

// While one exists, those signals stop the job instead of the process, and a terminal
// on standard error shows its progress.
class Terminal {
 public:
  // `unit` is what Progress::samples counts. If all output goes to a pipe, the job ends with its
  // reader.
  explicit Terminal(bool output_is_stdout_only, std::string unit = "samples");
  ~Terminal() { erase_bar(); }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  const Control& control() const { return control_; }
  void erase_bar();
  // For when other output shares the screen.
  void hide_bar() { shows_bar_ = false; }

 private:
  void on_progress(const Progress& progress);

  Control control_;
  bool watches_pipe_;
  std::string unit_;
  bool shows_bar_;
  bool bar_is_drawn_ = false;
};

// For a job that is under way.
std::string progress_bar(const Progress& progress, std::string_view unit);

// 0 if there was none.
int caught_signal();

}  // namespace foata::cli
