#include "kernels/cuda_backend.hpp"

#include <algorithm>

#include "foata/core/uneven.hpp"
#include "host/cpu/host_batch.hpp"
#include "host/cpu/memory.hpp"
#include "host/driver/control.hpp"
#include "kernels/batch_memory.hpp"
#include "kernels/device_wide.hpp"
#include "kernels/estimator_launches.hpp"

namespace foata {
namespace {

// Launches this short stay clear of a display's watchdog and let a run stop promptly.
constexpr double kLaunchSeconds = 0.04;
// Where most samples end early, the measured rate says nothing about one that goes on.
constexpr uint64_t kMostLaunchSteps = uint64_t{1} << 22;

// Any fewer would not repay keeping the states in memory between launches.
constexpr uint64_t kShortestStretch = 256;
// A device keeps its pace until about this share of the samples that it can hold are left, so it
// needs as many times fewer for each lane.
constexpr uint64_t kLatencyCover = 8;
constexpr uint64_t kRepackedSamplesPerLane = kSamplesPerLane / kLatencyCover;

// A launch takes a multiple of so many steps. A repacked batch is larger, so it is cut as much
// finer.
uint64_t step_granule(const Pass& pass) {
  return gpu::is_repacked(pass) ? kStepGranule / kRepackedSamplesPerLane : kStepGranule;
}

// A pass, and how it is launched.
struct Stage {
  Launch launch;
  uint64_t shared_bytes = 0;
  uint32_t resident_blocks = 0;
  uint64_t resident_samples = 0;
  double sample_steps_per_second = 0;  // as last measured
  // The same for a batch's first launch. Later ones are quicker if samples end early.
  double opening_rate = 0;
  uint64_t stretch = 0;  // the most steps of the next launch
};

class CudaBackend final : public Backend {
 public:
  CudaBackend(Plan plan, const Work& work, uint32_t host_threads)
      : plan_(std::move(plan)),
        work_(work),
        host_threads_(host_threads),
        memory_(gpu::reserve_batch_memory(plan_, gpu::with_host_passes(plan_, work))) {
    gpu::upload(memory_.tables.get(), plan_.tables.data(), plan_.tables.size() * sizeof(uint32_t));
    for (const Pass& pass : plan_.passes) {
      granule_ = max(granule_, stages_.emplace_back(prepare(pass)).resident_samples);
      if (gpu::is_repacked(pass)) samples_per_lane_ = kRepackedSamplesPerLane;
    }
    const Work room = gpu::with_host_passes(plan_, work);
    require_host_memory(output_bytes_per_sample(room, plan_.object_words), "one sample");
    cells_ = Buffer<uint64_t>(layout().cells);
    if (room.values) values_ = Buffer<uint64_t>(memory_.capacity * layout().columns.size());
    if (room.objects) objects_ = Buffer<uint32_t>(memory_.capacity * plan_.object_words);
  }

  std::string hardware() const override { return device_.name; }
  uint64_t granule() const override { return granule_; }
  uint64_t best_batch() const override { return granule_ * samples_per_lane_; }
  uint64_t capacity() const override { return memory_.capacity; }
  double transfer_seconds() const override { return transfer_seconds_; }

  void start(SampleRange range) override {
    // Python may ask for each batch from another thread, or after a library has changed devices.
    const gpu::DeviceKeeper keeper;
    gpu::set_device(device_.ordinal);
    range_ = range;
    gpu::clear(memory_.cell_copies.get(), memory_.copies * layout().cells * sizeof(uint64_t));
    are_objects_from_host_ = false;
    if (!stages_.empty() && !plan_.passes[0].on_host) launch_steps(0, 0);
  }

  std::optional<Batch> finish(Watcher& watcher) override {
    const gpu::DeviceKeeper keeper;
    gpu::set_device(device_.ordinal);
    uint64_t earlier_steps = 0;
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      Stage& stage = stages_[index];
      if (plan_.passes[index].on_host) {
        if (!run_on_host(plan_.passes[index], watcher)) return std::nullopt;
        continue;
      }
      if (index > 0) launch_steps(index, 0);
      for (wait_for(stage); stage.launch.end < stage.launch.steps; wait_for(stage)) {
        watcher.report(static_cast<double>(earlier_steps + stage.launch.end) /
                       static_cast<double>(plan_.steps()));
        if (watcher.should_stop()) return std::nullopt;
        const uint64_t running = count_running();
        if (gpu::is_repacked(plan_.passes[index])) {
          if (running == 0) break;
          repack(stage, low(running));
        }
        launch_steps(index, running > 0 ? stage.launch.end : stage.launch.steps);
      }
      earlier_steps += stage.launch.steps;
    }
    return collect();
  }

 private:
  const TallyLayout& layout() const { return *work_.layout; }

  uint64_t* row_of(uint64_t column) const {
    return memory_.values ? memory_.values.get() + column * memory_.capacity : nullptr;
  }

  Launch common_arguments() const {
    return {.seed = work_.seed,
            .coupling = work_.coupling,
            .states = memory_.states.get(),
            .running = memory_.running.get(),
            .interleave = memory_.interleave,
            .objects = memory_.objects.get(),
            .object_words = plan_.object_words,
            .tables = memory_.tables.get(),
            .cells = memory_.cell_copies.get(),
            .cells_per_copy = layout().cells,
            .copies = memory_.copies};
  }

  Stage prepare(const Pass& pass) const {
    if (pass.on_host) return {.resident_samples = host_threads_};
    Stage stage{.launch = common_arguments()};
    Launch& launch = stage.launch;
    launch.sampler = pass.sampler;
    launch.steps = pass.steps;
    launch.workspace_words = pass.workspace_words;
    launch.tables += pass.first_table;
    launch.count_cell = layout().count_cell + pass.first_count;

    uint32_t bins = 0;
    for (std::size_t k = 0; k < pass.columns.size(); ++k) {
      if (pass.columns[k] < 0) continue;
      const auto column = static_cast<uint64_t>(pass.columns[k]);
      launch.targets.at(k) = {work_.tallies, layout().columns[column], bins, row_of(column)};
      if (work_.tallies) bins += layout().columns[column].bin_cells();
    }
    if (pass.shape == Shape::lanes) {
      // Counts come first, since a sample may add to them at every step and to bins only once.
      constexpr uint64_t kSharedCells = gpu::kSharedBytes / sizeof(uint32_t);
      launch.shared_counts = low(min(pass.busy_counts, kSharedCells));
      if (launch.shared_counts + bins <= kSharedCells) launch.shared_bins = bins;
      stage.shared_bytes = (launch.shared_counts + launch.shared_bins) * sizeof(uint32_t);
    } else if (gpu::has_shared_workspace(pass)) {
      stage.shared_bytes = samples_per_block(pass.shape) * pass.workspace_words * sizeof(uint32_t);
    } else {
      launch.workspaces = memory_.workspaces.get();
    }
    stage.resident_blocks =
        gpu::resident_blocks(pass.on_device, block_threads(pass.shape), stage.shared_bytes);
    stage.resident_samples = widen(stage.resident_blocks) * samples_per_block(pass.shape);
    return stage;
  }

  // A smaller batch than the device holds takes as long for each step as a full one.
  static double load_of(const Stage& stage) {
    return static_cast<double>(max(widen(stage.launch.samples), stage.resident_samples));
  }

  void open_batch(const Pass& pass, Stage& stage) const {
    stage.sample_steps_per_second = stage.opening_rate;
    stage.stretch = gpu::is_repacked(pass) ? kShortestStretch : kMostLaunchSteps;
    stage.launch.first_sample = range_.first;
    stage.launch.samples = low(range_.count);
    stage.launch.queue = nullptr;
    stage.launch.next_queue = gpu::is_repacked(pass) ? memory_.queues.get() : nullptr;
  }

  // The next launch takes the samples that the last one queued.
  void repack(Stage& stage, uint32_t running) const {
    Launch& launch = stage.launch;
    // Once too few are left to keep the device busy, idle lanes cost nothing.
    const uint64_t stretch = running * kLatencyCover < stage.resident_samples
                                 ? 2 * stage.stretch
                                 : next_stretch(stage.stretch, launch.samples, running);
    stage.stretch = std::clamp(stretch, kShortestStretch, kMostLaunchSteps);
    launch.samples = running;
    launch.queue = launch.next_queue;
    uint32_t* const queues = memory_.queues.get();
    launch.next_queue = launch.queue == queues ? queues + memory_.capacity : queues;
  }

  void launch_steps(std::size_t index, uint64_t begin) {
    const Pass& pass = plan_.passes[index];
    Stage& stage = stages_[index];
    Launch& launch = stage.launch;
    if (begin == 0) open_batch(pass, stage);
    const auto affordable =
        static_cast<uint64_t>(kLaunchSeconds * stage.sample_steps_per_second / load_of(stage));
    launch.begin = begin;
    launch.end = begin + std::min({pass.steps - begin, stage.stretch,
                                   round_up(affordable + 1, step_granule(pass))});
    if (launch.end < pass.steps) gpu::clear(launch.running, sizeof(uint64_t));
    if (begin == 0 && launch.workspaces != nullptr) {
      gpu::clear(launch.workspaces, round_up(range_.count, widen(memory_.interleave)) *
                                        pass.workspace_words * sizeof(uint32_t));
    }
    uint32_t blocks = divide_up(launch.samples, samples_per_block(pass.shape));
    if (pass.shape == Shape::lanes) blocks = min(blocks, stage.resident_blocks);
    launched_ = {};
    gpu::launch(pass.on_device, blocks, block_threads(pass.shape), stage.shared_bytes, launch);
  }

  uint64_t count_running() const {
    uint64_t threads = 0;
    gpu::download(&threads, memory_.running.get(), sizeof threads);
    return threads;
  }

  void wait_for(Stage& stage) {
    gpu::wait();
    const auto steps = static_cast<double>(stage.launch.end - stage.launch.begin);
    // A part of the device can be far quicker than the whole, so the rate may only quadruple.
    const double fastest =
        4 * std::max(stage.sample_steps_per_second, kStepGranule * load_of(stage) / kLaunchSeconds);
    stage.sample_steps_per_second = std::min(fastest, steps * load_of(stage) / launched_.seconds());
    if (stage.launch.begin == 0) stage.opening_rate = stage.sample_steps_per_second;
  }

  void separate_objects() const {
    if (are_objects_from_host_) return;
    gpu::separate_objects(memory_.objects.get(), memory_.interleave, range_.count,
                          plan_.object_words, memory_.separate_objects.get());
  }

  uint64_t object_bytes() const { return range_.count * plan_.object_words * sizeof(uint32_t); }

  void download_row(uint64_t column) const {
    gpu::download(values_.data() + column * range_.count, row_of(column),
                  range_.count * sizeof(uint64_t));
  }

  // The results go back to the device, where all that follows a sampler finds them.
  bool run_on_host(const Pass& pass, Watcher& watcher) {
    const ObjectUse object_use = pass.on_host->object_use();
    if (object_use != ObjectUse::none) separate_objects();
    const Stopwatch transfer;
    if (object_use != ObjectUse::none)
      gpu::download(objects_.data(), memory_.separate_objects.get(), object_bytes());
    for (const int column : pass.operands) download_row(static_cast<uint64_t>(column));
    transfer_seconds_ += transfer.seconds();

    const HostRows rows{stream_of(work_.seed, range_.first, work_.coupling),
                        range_.count,
                        values_.data(),
                        range_.count,
                        objects_.data(),
                        plan_.object_words};
    if (!run_host_batch(pass, rows, host_threads_, watcher)) return false;

    for (const int column : pass.columns) {
      if (column >= 0) upload_row(static_cast<uint64_t>(column));
    }
    if (object_use == ObjectUse::changes) {
      gpu::upload(memory_.separate_objects.get(), objects_.data(), object_bytes());
      are_objects_from_host_ = true;
    }
    return true;
  }

  void upload_row(uint64_t column) const {
    gpu::upload(row_of(column), values_.data() + column * range_.count,
                range_.count * sizeof(uint64_t));
    if (!work_.tallies) return;
    constexpr uint32_t kThreads = block_threads(Shape::lanes);
    Launch launch = common_arguments();
    launch.samples = low(range_.count);
    launch.targets[0] = {
        .tallied = true, .column = layout().columns[column], .row = row_of(column)};
    gpu::launch(gpu::row_kernel(), divide_up(launch.samples, kThreads), kThreads, 0, launch);
  }

  void launch_products() const {
    constexpr uint32_t kThreads = block_threads(Shape::lanes);
    Launch launch = common_arguments();
    launch.samples = low(range_.count);
    for (const auto& [x, y, cell] : layout().pairs) {
      launch.count_cell = cell;
      launch.targets[0] = {.column = layout().columns[x], .row = row_of(x)};
      launch.targets[1] = {.column = layout().columns[y], .row = row_of(y)};
      gpu::launch(gpu::product_kernel(), divide_up(launch.samples, 16 * kThreads), kThreads, 0,
                  launch);
    }
  }

  Batch collect() {
    gpu::launch_estimator(plan_, work_, memory_, common_arguments(), range_);
    if (work_.tallies) {
      launch_products();
      gpu::merge_copies(memory_.cell_copies.get(), memory_.copies, layout().cells,
                        layout().maximum_cells, memory_.cells.get());
    }
    if (work_.objects) separate_objects();
    if (work_.objects_on_device)
      return {.range = range_, .objects = memory_.separate_objects.get()};
    const Stopwatch transfer;
    if (work_.tallies)
      gpu::download(cells_.data(), memory_.cells.get(), layout().cells * sizeof(uint64_t));
    for (uint64_t c = 0; work_.values && c < layout().columns.size(); ++c) download_row(c);
    if (work_.objects) {
      gpu::download(objects_.data(), memory_.separate_objects.get(), object_bytes());
    }
    transfer_seconds_ += transfer.seconds();
    return {range_, cells_.data(), values_.data(), objects_.data()};
  }

  GpuInfo device_ = current_gpu();
  Plan plan_;
  Work work_;
  uint32_t host_threads_;
  gpu::BatchMemory memory_;
  std::vector<Stage> stages_;
  uint64_t granule_ = 1;
  uint64_t samples_per_lane_ = 1;

  SampleRange range_;
  bool are_objects_from_host_ = false;
  Stopwatch launched_;
  double transfer_seconds_ = 0;
  Buffer<uint64_t> cells_;
  Buffer<uint64_t> values_;
  Buffer<uint32_t> objects_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(Plan plan, const Work& work, uint32_t host_threads) {
  const gpu::DeviceKeeper keeper;
  gpu::set_device(current_gpu().ordinal);
  return std::make_unique<CudaBackend>(std::move(plan), work, host_threads);
}

}  // namespace foata
