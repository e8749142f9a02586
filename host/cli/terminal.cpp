#include "host/cli/terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "host/io/table.hpp"

namespace foata::cli {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<int> signal_number = 0;

void on_signal(int signal) {
  signal_number = signal;
  stop_requested = true;
  alarm(1);  // breaks off a write to a pipe that nobody reads
}

void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action {};
  sigaction(signal, nullptr, &action);
  if (signal == SIGHUP && action.sa_handler == SIG_IGN) return;  // nohup
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

bool reader_has_left() {
  pollfd output{.fd = STDOUT_FILENO};
  return poll(&output, 1, 0) == 1 && (output.revents & POLLERR) != 0;
}

}  // namespace

Terminal::Terminal(bool output_is_stdout_only, std::string unit)
    : control_{&stop_requested, std::bind_front(&Terminal::on_progress, this)},
      watches_pipe_(output_is_stdout_only),
      unit_(std::move(unit)),
      shows_bar_(isatty(STDERR_FILENO) == 1) {
  for (const int signal : kStoppingSignals) handle(signal, on_signal, SA_RESTART);
  handle(
      SIGALRM, [](int) { alarm(1); }, 0);
  // These two then surface as failed writes, which name their file and clean up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void Terminal::on_progress(const Progress& progress) {
  if (watches_pipe_ && reader_has_left()) stop_requested = true;
  if (!shows_bar_ || progress.share_done <= 0) return;
  std::fputs(fmt::format("\r{}\x1B[K", progress_bar(progress, unit_)).c_str(), stderr);
  bar_is_drawn_ = true;
}

void Terminal::erase_bar() {
  if (std::exchange(bar_is_drawn_, false)) std::fputs("\r\x1B[K", stderr);
}

std::string progress_bar(const Progress& progress, std::string_view unit) {
  constexpr int kWidth = 24;
  const int filled = static_cast<int>(progress.share_done * kWidth);
  return fmt::format("{:█<{}}{:░<{}} {:3.0f}%  {:.3g} {}/s  {} left", "", filled, "",
                     kWidth - filled, 100 * progress.share_done,
                     progress.samples / progress.seconds, unit,
                     format_duration(progress.seconds * (1 / progress.share_done - 1)));
}

int caught_signal() { return signal_number; }

}  // namespace foata::cli
