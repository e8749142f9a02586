#include "host/ledger/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "foata/core/error.hpp"
#include "host/io/output_file.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/account_json.hpp"

namespace foata {
namespace {

constexpr double kShortestInterval = 1;
constexpr double kLongestInterval = 60;
constexpr double kIntervalsInARun = 10;
constexpr double kWorkPerSaving = 200;

}  // namespace

Checkpoint::Checkpoint(std::string path, std::optional<double> interval)
    : path_(std::move(path)), interval_(interval) {
  // The trial file has a fixed name, so that the next run removes one that a kill left.
  if (path_.empty() || !OutputFile(path_, companion("trial")).is_regular())
    throw BadInput(fmt::format("--checkpoint must name a regular file, not '{}'", path_));
  // A new file is written at once, to fix the seed.
  if (exists()) due_ = interval_.value_or(kShortestInterval);
  lock_ = open(companion("lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) throw BadInput(fmt::format("cannot lock '{}': {}", path_, std::strerror(errno)));
  // Some parallel file systems have no locks, which is no reason to do without a checkpoint.
  if (flock(lock_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  close(lock_);
  throw BadInput(
      fmt::format("another process is using the checkpoint '{}'; give each its own", path_));
}

Checkpoint::~Checkpoint() {
  std::remove(companion("part").c_str());
  std::remove(companion("lock").c_str());
  close(lock_);
}

std::filesystem::path Checkpoint::companion(std::string_view ending) const {
  std::error_code vanished;
  std::filesystem::path path = std::filesystem::weakly_canonical(path_, vanished);
  return path.replace_filename(fmt::format(".{}.{}", path.filename().string(), ending));
}

void Checkpoint::save(const Account& account) {
  const Stopwatch saving;
  const std::string text = checkpoint_text(account);
  if (text.size() > max_input_bytes) {
    throw Fault(fmt::format("the checkpoint '{}' would pass the limit of {} GiB", path_,
                            max_input_bytes >> 30));
  }
  try {
    OutputFile file(path_, companion("part"));
    file.write(text);
    file.commit();
  } catch (const BadInput& error) {
    throw Fault(error.what());
  }
  const double now = clock_.seconds();
  const double usual = std::clamp(now / kIntervalsInARun, kShortestInterval, kLongestInterval);
  due_ = now + interval_.value_or(std::max(usual, kWorkPerSaving * saving.seconds()));
}

}  // namespace foata
