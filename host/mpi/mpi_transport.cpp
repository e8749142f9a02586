#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <list>
#include <utility>
#include <vector>

#include "host/crew/transport.hpp"

namespace foata {
namespace {

constexpr int kTag = 0;

bool all_agree(std::uint64_t own) {
  std::array extremes{own, ~own};
  MPI_Allreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  return extremes[0] == ~extremes[1];
}

std::uint32_t ranks_on_same_cores(MPI_Comm node) {
  int ranks = 0;
  MPI_Comm_size(node, &ranks);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(static_cast<std::size_t>(ranks));
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, node);
  return static_cast<std::uint32_t>(
      std::ranges::count_if(all, [&](const cpu_set_t& other) { return CPU_EQUAL(&own, &other); }));
}

std::uint32_t ask(int (*question)(MPI_Comm, int*), MPI_Comm ranks) {
  int answer = 0;
  question(ranks, &answer);
  return static_cast<std::uint32_t>(answer);
}

struct Transfer {
  Message message;
  MPI_Request request = MPI_REQUEST_NULL;

  bool is_done() {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }
};

class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(std::uint64_t command) {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    place_ = {.rank = ask(MPI_Comm_rank, MPI_COMM_WORLD),
              .ranks = ask(MPI_Comm_size, MPI_COMM_WORLD),
              .rank_on_node = ask(MPI_Comm_rank, node),
              .ranks_on_cores = ranks_on_same_cores(node),
              .has_same_command = all_agree(command)};
    MPI_Comm_free(&node);
  }

  ~MpiTransport() override { MPI_Finalize(); }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  Place place() const override { return place_; }

  void send(Message message) override {
    auto& [held, request] = outgoing_.emplace_back(Transfer{std::move(message)});
    MPI_Isend(held.bytes.data(), static_cast<int>(held.bytes.size()), MPI_CHAR,
              static_cast<int>(held.rank), kTag, MPI_COMM_WORLD, &request);
  }

  std::optional<Message> receive() override {
    if (incoming_.request == MPI_REQUEST_NULL && !start_receiving()) return std::nullopt;
    return incoming_.is_done() ? std::optional(std::move(incoming_.message)) : std::nullopt;
  }

  bool is_busy() override {
    outgoing_.remove_if([](Transfer& transfer) { return transfer.is_done(); });
    return !outgoing_.empty() || incoming_.request != MPI_REQUEST_NULL;
  }

  [[noreturn]] void abort(int code) override {
    MPI_Abort(MPI_COMM_WORLD, code);
    std::_Exit(code);
  }

 private:
  bool start_receiving() {
    int has_one = 0;
    MPI_Message next = MPI_MESSAGE_NULL;
    MPI_Status status{};
    MPI_Improbe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &has_one, &next, &status);
    if (has_one == 0) return false;
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    incoming_.message = {static_cast<std::uint32_t>(status.MPI_SOURCE),
                         std::string(static_cast<std::size_t>(size), '\0')};
    MPI_Imrecv(incoming_.message.bytes.data(), size, MPI_CHAR, &next, &incoming_.request);
    return true;
  }

  Place place_;
  std::list<Transfer> outgoing_;
  Transfer incoming_;
};

}  // namespace
}  // namespace foata

foata::Transport* foata_start_mpi(std::uint64_t command) {
  return new foata::MpiTransport(command);
}
