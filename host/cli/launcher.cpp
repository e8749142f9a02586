#include "host/cli/launcher.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>

#include <csignal>
#include <cstdlib>

#include "foata/core/error.hpp"
#include "host/cli/command.hpp"
#include "host/cli/terminal.hpp"
#include "host/crew/ranks.hpp"
#include "host/io/result_json.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata::cli {
namespace {

constexpr std::string_view kWayOut = "set FOATA_MPI=off to let each process run by itself";

std::string environment(const char* name, const char* fallback = "") {
  const char* text = std::getenv(name);
  return text != nullptr ? text : fallback;
}

uint64_t launched_processes() {
  if (environment("FOATA_MPI") == "off") return 1;
  // Open MPI's mpirun, MPICH's, and srun. SLURM_NTASKS would also be set in a batch script itself.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (!environment(name).empty()) return std::strtoull(environment(name).c_str(), nullptr, 10);
  }
  return 1;
}

std::unique_ptr<Transport> start_mpi(const std::vector<std::string>& words) {
  // Open MPI's own plug-ins need its symbols to be global.
  void* library = dlopen("libfoata-mpi.so", RTLD_NOW | RTLD_GLOBAL);
  void* start = library != nullptr ? dlsym(library, "foata_start_mpi") : nullptr;
  if (start == nullptr) {
    throw BadInput(fmt::format(
        "several processes were launched, but this foata has no MPI ({}); build it where Open MPI "
        "is installed, or {}",
        dlerror(), kWayOut));
  }
  const std::string command = fmt::format("{} {}", program_version(), words);
  return std::unique_ptr<Transport>(
      reinterpret_cast<decltype(&foata_start_mpi)>(start)(std::hash<std::string>{}(command)));
}

void abandon(Transport& transport, uint32_t lost_rank) {
  std::fputs(fmt::format("foata: rank {} was lost, so the job ends\n", lost_rank).c_str(), stderr);
  transport.abort(kExitFault);
}

int assist(Transport& transport, uint32_t patience) {
  static std::atomic<int> caught = 0;
  for (const int signal : kStoppingSignals)
    std::signal(signal, [](int number) { caught = number; });
  if (!serve(transport, patience, caught)) abandon(transport, 0);
  return 0;
}

}  // namespace

int run_on_ranks(const std::vector<std::string>& words, const std::function<int(Ranks*)>& command) {
  const uint64_t launched = launched_processes();
  if (launched <= 1) return command(nullptr);
  const double timeout = evaluate(environment("FOATA_MPI_TIMEOUT", "60")).value_or(0);
  if (!(timeout >= 2 && timeout <= 1e9))
    throw BadInput("FOATA_MPI_TIMEOUT must be a number of seconds from 2 to 1e9");
  const auto patience = static_cast<uint32_t>(timeout);
  const std::unique_ptr<Transport> transport = start_mpi(words);
  const Transport::Place place = transport->place();
  if (place.ranks == 1) {
    throw BadInput(fmt::format(
        "MPI joined none of the {} processes; use srun --mpi=pmix, or this MPI's own mpirun, or {}",
        launched, kWayOut));
  }
  if (!place.has_same_command) {
    if (place.rank > 0) return 0;
    throw BadInput(fmt::format("the ranks were given different commands; {}", kWayOut));
  }
  confine_to_gpu(place.rank_on_node);
  if (environment("OMP_NUM_THREADS").empty())
    omp_set_num_threads(
        std::max(omp_get_max_threads() / static_cast<int>(place.ranks_on_cores), 1));
  if (place.rank > 0) return assist(*transport, patience);

  Ranks ranks(*transport, patience, [](int signal) { std::raise(signal); });
  const int code = command(&ranks);
  if (const auto lost = ranks.dismiss()) abandon(*transport, *lost);
  return code;
}

}  // namespace foata::cli
