#include "host/crew/crew.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/crew/ranks.hpp"
#include "host/crew/worker.hpp"
#include "host/ledger/cell_text.hpp"

namespace foata {
namespace {

constexpr double kSecondsBetweenLooks = 0.05;
// A stop loses about an order from each worker, and the end of a run leaves half a last one idle.
constexpr double kUsualOrderSeconds = 0.2;
constexpr double kShortestOrderSeconds = 0.01;
// Generous costs of taking in a report. Orders grow until these fill a fifth of the dealer's time.
constexpr double kSecondsPerReport = 200e-6;
constexpr double kSecondsPerCell = 40e-9;
constexpr double kWorkPerDealing = 5;
constexpr double kOrderGrowth = 16;
// How far the others may run ahead of a worker that has stalled.
constexpr std::size_t kReportsHeldPerWorker = 16;

struct Member {
  std::optional<Sampling> sampling;  // once it is ready
  uint64_t granule = 1;
  uint64_t best_batch = 1;
  uint32_t open_orders = 0;
  uint64_t last_samples = 0;
  double last_seconds = 0;

  double rate() const {
    return last_samples == 0 ? 0 : static_cast<double>(last_samples) / last_seconds;
  }
};

class Crew final : public Workforce {
 public:
  Crew(const Request& request, const Job& job, Assignment assignment, uint32_t gpus,
       const Control& control)
      : job_(job),
        control_(control),
        time_limit_(request.time_limit),
        local_count_(max(gpus, 1U)),
        members_(local_count_ + (control.ranks != nullptr ? control.ranks->size() - 1 : 0)),
        tally_(job.layout) {
    assignment.expected = max(assignment.expected / members_.size(), uint64_t{1});
    assignment.workers_here = local_count_;
    for (uint32_t number = 0; number < local_count_; ++number) {
      assignment.gpu = number;
      workers_.push_back(std::make_unique<Worker>(
          job, assignment, number, std::bind_front(&Mailbox<WorkerReport>::post, &reports_)));
      assignment.check = 0;
    }
    if (control.ranks != nullptr) control.ranks->begin(request, job, assignment, reports_);
  }

  ~Crew() override {
    if (control_.ranks != nullptr) control_.ranks->end();
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void run(SampleRange range, const std::function<void()>& after_batch) override {
    range_ = range;
    ordered_ = 0;
    tally_ = Tally(job_.layout);
    while (tally_.samples < range.count && !should_stop()) {
      if (ready_ == members_.size()) deal();
      if (std::optional<WorkerReport> report = reports_.take(kSecondsBetweenLooks)) {
        take(std::move(*report));
        if (add_in_order()) after_batch();
      }
      if (control_.on_progress && last_progress_.seconds() >= 2 * kSecondsBetweenLooks) {
        last_progress_ = {};
        control_.on_progress({static_cast<double>(tally_.samples), clock_.seconds()});
      }
    }
  }

  const Tally& tally() const override { return tally_; }

  Sampling sampling() const override {
    Sampling sampling = members_.front().sampling.value_or(Sampling{});
    std::set<std::string> backends;
    std::map<std::string, uint32_t> counts;
    for (const Member& member : members_) {
      if (!member.sampling) continue;
      backends.insert(member.sampling->backend);
      ++counts[member.sampling->hardware];
      sampling.startup_seconds = std::max(sampling.startup_seconds, member.sampling->seconds);
    }
    std::vector<std::string> machines;
    machines.reserve(counts.size());
    for (const auto& [hardware, count] : counts)
      machines.push_back(fmt::format("{} x {}", count, hardware));
    sampling.backend = fmt::to_string(fmt::join(backends, "+"));
    sampling.hardware = fmt::to_string(fmt::join(machines, "; "));
    if (control_.ranks != nullptr)
      sampling.hardware = fmt::format("{} ranks: {}", members_.size(), sampling.hardware);
    return sampling;
  }

 private:
  double seconds_left() const { return time_limit_ ? *time_limit_ - clock_.seconds() : 1e300; }
  bool should_stop() const { return control_.stop_requested() || seconds_left() <= 0; }

  double order_seconds() const {
    const double each =
        kSecondsPerReport + kSecondsPerCell * static_cast<double>(job_.layout.cells);
    return std::max(kUsualOrderSeconds,
                    kWorkPerDealing * each * static_cast<double>(members_.size()));
  }

  // Everyone gets one order before anyone gets a second, which only hides the wait for the next.
  void deal() {
    double total_rate = 0;
    for (const Member& member : members_) total_rate += member.rate();
    for (const uint32_t open_orders : {0U, 1U}) {
      for (uint32_t number = 0; number < members_.size(); ++number) {
        if (ordered_ == range_.count || held_.size() > kReportsHeldPerWorker * members_.size())
          return;
        Member& member = members_[number];
        const bool is_quick = member.last_samples > 0 && member.last_seconds < 2 * order_seconds();
        if (member.open_orders != open_orders || (open_orders > 0 && !is_quick)) continue;
        const SampleRange order{range_.first + ordered_, order_size(member, total_rate)};
        if (number < local_count_) {
          workers_[number]->order(order);
        } else {
          control_.ranks->order(number, order);
        }
        ordered_ += order.count;
        ++member.open_orders;
      }
    }
  }

  // Orders grow from a granule to the usual length, and shrink so that all workers end together.
  uint64_t order_size(const Member& member, double total_rate) const {
    const uint64_t left = range_.count - ordered_;
    uint64_t size = min(member.granule, range_.count / members_.size());
    if (member.last_samples > 0) {
      const double to_end = std::min(static_cast<double>(left) / total_rate, seconds_left());
      const double seconds = std::clamp(to_end / 3, kShortestOrderSeconds, order_seconds());
      const double efficient =
          std::min(static_cast<double>(member.best_batch), member.rate() * to_end / 3);
      const double wanted =
          std::min({std::max(member.rate() * seconds, efficient),
                    kOrderGrowth * static_cast<double>(member.last_samples), 0x1p62});
      size = max(size, static_cast<uint64_t>(wanted) / member.granule * member.granule);
    }
    return min(round_up(max(size, uint64_t{1}), job_.unit()), left);
  }

  void take(WorkerReport report) {
    if (report.failure) std::rethrow_exception(report.failure);
    Member& member = members_.at(report.worker);
    if (report.range.count == 0) {
      member = {std::move(report.sampling), report.granule, report.best_batch};
      ++ready_;
      return;
    }
    --member.open_orders;
    member.last_samples = report.range.count;
    member.last_seconds = std::max(report.seconds, 1e-6);
    held_[report.range.first] = {report.range.count, std::move(report.cells)};
  }

  bool add_in_order() {
    const uint64_t before = tally_.samples;
    while (const auto next = held_.extract(range_.first + tally_.samples)) {
      add_cell_text(job_.layout, next.mapped().second, tally_);
      tally_.samples += next.mapped().first;
    }
    return tally_.samples > before;
  }

  const Job& job_;
  const Control& control_;
  std::optional<double> time_limit_;
  Stopwatch clock_;
  Stopwatch last_progress_;
  uint32_t local_count_;
  std::vector<Member> members_;
  std::size_t ready_ = 0;

  SampleRange range_;
  uint64_t ordered_ = 0;
  std::map<uint64_t, std::pair<uint64_t, std::string>> held_;  // counts and cells, by first sample
  Tally tally_;

  Mailbox<WorkerReport> reports_;
  std::vector<std::unique_ptr<Worker>> workers_;  // last, so that they end first
};

}  // namespace

std::unique_ptr<Workforce> make_crew(const Request& request, const Job& job, Assignment assignment,
                                     uint32_t gpus, const Control& control) {
  return std::make_unique<Crew>(request, job, assignment, gpus, control);
}

}  // namespace foata
