#include "host/sweep/schedule.hpp"

#include <algorithm>
#include <future>

#include "host/cpu/threaded_backend.hpp"
#include "host/driver/choose_backend.hpp"
#include "host/driver/run.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata {
namespace {

// Each host thread has its own stream, and this many hide one another's launches and transfers.
constexpr uint32_t kGpuStreams = 8;
// Below these costs, setting up and summarising take a good share of a run's time.
constexpr double kSmallOnCpuPerThread = 0.01;
constexpr double kSmallOnGpu = 20;
constexpr auto kTimeBetweenReports = std::chrono::milliseconds(100);

class Schedule {
 public:
  Schedule(const std::vector<PlannedRun>& runs, const Control& control)
      : runs_(runs), control_(control), results_(runs.size()) {
    for (const PlannedRun& planned : runs) total_cost_ += planned.cpu_seconds;
  }

  std::vector<std::optional<Result>> run_all() && {
    const Request& common = runs_.front().request;
    const uint32_t threads = thread_count(common.execution.threads);
    // No single point may repay starting the GPU, while all together do.
    backend_ = common.execution.backend;
    if (backend_ == BackendKind::automatic && total_cost_ / threads >= kGpuStartSeconds &&
        survey_gpus().obstacle.empty()) {
      backend_ = BackendKind::cuda;
    }
    const bool is_on_gpu = backend_ == BackendKind::cuda;
    const double small_cost =
        is_on_gpu && control_.ranks == nullptr ? kSmallOnGpu : kSmallOnCpuPerThread * threads;
    std::vector<std::size_t> small;
    std::vector<std::size_t> large;
    for (std::size_t k = 0; k < runs_.size(); ++k) {
      const bool is_small = runs_[k].cpu_seconds < small_cost && !common.time_limit;
      (is_small ? small : large).push_back(k);
    }
    const uint32_t workers = is_on_gpu ? std::min(threads, kGpuStreams) : threads;
    if (is_on_gpu) gpus_ = std::max<std::size_t>(survey_gpus().gpus.size(), 1);
    if (workers > 1 && small.size() > 1 && (is_on_gpu || small.size() >= workers)) {
      run_side_by_side(small, workers, is_on_gpu ? threads / workers : 1);
    } else {
      for (const std::size_t k : small) run_alone(k, nullptr);
    }
    for (const std::size_t k : large) run_alone(k, control_.ranks);
    return std::move(results_);
  }

 private:
  Request request_of(std::size_t k) const {
    Request request = runs_[k].request;
    // A run that repays the GPU by itself stays with `auto`, which knows when it would not fill
    // one.
    if (runs_[k].cpu_seconds / thread_count(request.execution.threads) < kGpuStartSeconds) {
      request.execution.backend = backend_;
    }
    return request;
  }

  void run_alone(std::size_t k, Ranks* ranks) {
    if (control_.stop_requested()) return;
    Request request = request_of(k);
    if (request.time_limit) {
      const double left = *request.time_limit - clock_.seconds();
      if (left <= 0) return;
      request.time_limit = left / static_cast<double>(runs_.size() - k);
    }
    const auto on_progress = [&](const Progress& progress) {
      report(progress.samples, progress.share_done * runs_[k].cpu_seconds);
    };
    keep(k, run(request, {control_.stop, on_progress, control_.ledger, ranks}));
    report(0, 0);
  }

  void run_side_by_side(const std::vector<std::size_t>& indices, uint32_t workers,
                        uint32_t threads_each) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&](uint32_t worker) {
      for (std::size_t at = 0; (at = next++) < indices.size() && !control_.stop_requested();) {
        Request request = request_of(indices[at]);
        request.execution.threads = threads_each;
        request.execution.gpu = request.execution.gpu.value_or(worker % gpus_);
        try {
          keep(indices[at], run(request, {.stop = control_.stop, .ledger = control_.ledger}));
        } catch (...) {
          next = indices.size();
          throw;
        }
      }
    };
    std::vector<std::future<void>> crew(workers);
    for (uint32_t k = 0; k < workers; ++k) crew[k] = std::async(std::launch::async, work, k);
    for (auto& worker : crew) {
      while (worker.wait_for(kTimeBetweenReports) != std::future_status::ready) report(0, 0);
      worker.get();
    }
  }

  void keep(std::size_t k, Result result) {
    const uint64_t samples = result.sampling.value().samples;
    samples_done_ += static_cast<double>(samples);
    cost_done_ += runs_[k].cpu_seconds;
    result.counts = std::vector<Uint128>();
    for (StatisticResult& statistic : result.statistics) statistic.sampled.value().histogram = {};
    if (samples > 0) results_[k] = std::move(result);
  }

  void report(double samples_under_way, double cost_under_way) const {
    if (!control_.on_progress) return;
    const double seconds = clock_.seconds();
    const std::optional<double> time_limit = runs_.front().request.time_limit;
    const double share =
        time_limit ? seconds / *time_limit : (cost_done_ + cost_under_way) / total_cost_;
    control_.on_progress({samples_done_ + samples_under_way, seconds, std::min(share, 1.0)});
  }

  const std::vector<PlannedRun>& runs_;
  const Control& control_;
  std::vector<std::optional<Result>> results_;
  Stopwatch clock_;
  BackendKind backend_ = BackendKind::automatic;
  std::size_t gpus_ = 1;
  double total_cost_ = 0;
  std::atomic<double> cost_done_ = 0;
  std::atomic<double> samples_done_ = 0;
};

}  // namespace

std::vector<std::optional<Result>> run_all(const std::vector<PlannedRun>& runs,
                                           const Control& control) {
  return Schedule(runs, control).run_all();
}

}  // namespace foata
