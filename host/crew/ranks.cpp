#include "host/crew/ranks.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/crew/messages.hpp"
#include "host/driver/interruption.hpp"

namespace foata {
namespace {

constexpr double kSecondsBetweenMailChecks = 0.05;

// A job on a rank other than 0.
class Task {
 public:
  Task(const JobMessage& message, uint32_t rank, const Worker::Reporter& report)
      : job_(message.request, Product::tallies, kDefaultSamples, BinSource::given) {
    for (const auto& [file, checksum] : job_.inputs) {
      if (!message.inputs.contains(file) || message.inputs.at(file) != checksum)
        throw BadInput(fmt::format("the input '{}' is not the same here as on rank 0", file));
    }
    job_.use_bins(message.bins);
    worker_ = std::make_unique<Worker>(job_, message.assignment, rank, report);
  }

  void order(SampleRange range) { worker_->order(range); }

 private:
  Job job_;
  std::unique_ptr<Worker> worker_;
};

std::unique_ptr<Task> start_task(const JobMessage& message, uint32_t rank, Link& link) {
  const auto report = [&link, job = message.job](WorkerReport own) {
    link.send({0, encode(ReportMessage{job, std::move(own)})});
  };
  try {
    return std::make_unique<Task>(message, rank, report);
  } catch (...) {
    report({.worker = rank, .failure = std::current_exception()});
    return nullptr;
  }
}

}  // namespace

Ranks::Ranks(Transport& transport, uint32_t patience, std::function<void(int)> on_signal)
    : size_(transport.place().ranks),
      on_signal_(std::move(on_signal)),
      link_(transport, patience,
            {.on_message = std::bind_front(&Ranks::on_message, this),
             .on_farewell = [] {},
             .on_loss =
                 [this, patience](uint32_t rank) {
                   fail(std::make_exception_ptr(Fault(
                       fmt::format("rank {} gave no sign of life for {} s", rank, patience))));
                 }}) {}

void Ranks::begin(Request request, const Job& job, const Assignment& assignment,
                  Mailbox<WorkerReport>& reports) {
  request.seed = job.seed;
  request.samples = job.samples;
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  const std::string bytes =
      encode(JobMessage{++job_, std::move(request), assignment, job.layout.columns, job.inputs});
  for (uint32_t rank = 1; rank < size_; ++rank) link_.send({rank, bytes});
  reports_ = &reports;
}

void Ranks::order(uint32_t rank, SampleRange range) {
  link_.send({rank, encode(OrderMessage{range})});
}

void Ranks::end() {
  const std::scoped_lock lock(mutex_);
  reports_ = nullptr;
  for (uint32_t rank = 1; rank < size_; ++rank) order(rank, {});
}

void Ranks::on_message(const Message& message) {
  try {
    AnyMessage decoded = decode(message.bytes);
    if (const auto* caught = std::get_if<SignalMessage>(&decoded))
      return on_signal_(caught->signal);
    auto& [job, report] = std::get<ReportMessage>(decoded);
    const std::scoped_lock lock(mutex_);
    if (reports_ != nullptr && job == job_) reports_->post(std::move(report));
  } catch (const std::exception&) {
    fail(std::current_exception());
  }
}

void Ranks::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::move(failure);
  if (reports_ != nullptr) reports_->post({.failure = failure_});
}

bool serve(Transport& transport, uint32_t patience, const std::atomic<int>& caught) {
  const uint32_t rank = transport.place().rank;
  Mailbox<Message> inbox;
  std::atomic<bool> is_over = false;
  const auto finish = [&](auto... /*lost*/) {
    is_over = true;
    inbox.post({});
  };
  Link link(transport, patience,
            {std::bind_front(&Mailbox<Message>::post, &inbox), finish, finish});
  const InterruptionScope while_preparing([&] { return !is_over; });
  std::unique_ptr<Task> task;
  for (bool has_told = false; !is_over;) {
    if (caught != 0 && !std::exchange(has_told, true))
      link.send({0, encode(SignalMessage{caught})});
    const std::optional<Message> letter = inbox.take(kSecondsBetweenMailChecks);
    if (!letter || is_over) continue;
    const AnyMessage message = decode(letter->bytes);
    if (const auto* job = std::get_if<JobMessage>(&message)) {
      task = start_task(*job, rank, link);
    } else if (const SampleRange range = std::get<OrderMessage>(message).range; range.count == 0) {
      task.reset();
    } else if (task) {
      task->order(range);
    }
  }
  task.reset();
  return !link.close();
}

}  // namespace foata
