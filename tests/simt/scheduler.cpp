// One fiber for each CUDA thread. Under ThreadSanitizer this file is not instrumented, and a switch
// between fibers orders nothing: only the kernel's own barriers do.
#include <sys/mman.h>

#include <array>
#include <boost/context/detail/fcontext.hpp>
#include <stdexcept>
#include <vector>

#include "tests/simt/device.hpp"

#ifdef SIMT_THREAD
#include <sanitizer/tsan_interface.h>
#else
#include <sanitizer/asan_interface.h>
#endif

namespace simt {
namespace {

namespace context = boost::context::detail;

constexpr unsigned kWarp = 32;
constexpr unsigned kMostThreads = 1024;
constexpr std::size_t kStackBytes = 512 << 10;

struct Fiber {
  context::fcontext_t context = nullptr;
  const void* stack = nullptr;
  std::size_t stack_bytes = 0;
  void* thread_sanitizer = nullptr;
  bool is_done = false;
};

// Two phases, so that a thread may arrive again before the last one has left.
struct Barrier {
  unsigned arrived = 0;
  unsigned phase = 0;
  std::array<char, 2> tokens{};
};

struct Warp {
  Barrier exchange;
  Barrier memory;
  std::array<std::array<std::uint64_t, kWarp>, 2> values{};
};

struct Grid {
  unsigned blocks = 0;
  unsigned threads = 0;
  void (*kernel)(void*) = nullptr;
  void* argument = nullptr;

  unsigned block = 0;
  unsigned thread = 0;
  void* shared = nullptr;
  Barrier barrier;
  std::array<Warp, kMostThreads / kWarp> warps;
  bool has_advanced = false;
  char start_token = 0;
  char end_token = 0;
};

Grid grid;
Fiber host;
std::array<Fiber, kMostThreads> fibers;

#ifdef SIMT_THREAD
void publish(void* token) { __tsan_release(token); }
void observe(void* token) { __tsan_acquire(token); }
void prepare(Fiber& fiber) {
  host.thread_sanitizer = __tsan_get_current_fiber();
  if (fiber.thread_sanitizer == nullptr) fiber.thread_sanitizer = __tsan_create_fiber(0);
}
void leave(const Fiber& /*from*/, const Fiber& to, void** /*fake_stack*/) {
  __tsan_switch_to_fiber(to.thread_sanitizer, __tsan_switch_to_fiber_no_sync);
}
void arrive(Fiber& /*from*/, void* /*fake_stack*/) {}
#else
void publish(void* /*token*/) {}
void observe(void* /*token*/) {}
void prepare(Fiber& fiber) {
  constexpr std::size_t kUnreturnedBytes = 4096;  // the frames that the last thread never left
  __asan_unpoison_memory_region(
      static_cast<const char*>(fiber.stack) + kStackBytes - kUnreturnedBytes, kUnreturnedBytes);
}
void leave(const Fiber& from, const Fiber& to, void** fake_stack) {
  __sanitizer_start_switch_fiber(from.is_done ? nullptr : fake_stack, to.stack, to.stack_bytes);
}
void arrive(Fiber& from, void* fake_stack) {
  __sanitizer_finish_switch_fiber(fake_stack, &from.stack, &from.stack_bytes);
}
#endif

void jump(const Fiber& from, Fiber& to) {
  void* fake_stack = nullptr;
  leave(from, to, &fake_stack);
  to.context = context::jump_fcontext(to.context, nullptr).fctx;
  arrive(to, fake_stack);
}

void run_thread(context::transfer_t caller) {
  host.context = caller.fctx;
  arrive(host, nullptr);
  observe(&grid.start_token);
  grid.kernel(grid.argument);
  publish(&grid.end_token);
  fibers[grid.thread].is_done = grid.has_advanced = true;
  jump(fibers[grid.thread], host);
}

void wait(Barrier& barrier, unsigned threads, bool orders_memory) {
  const unsigned phase = barrier.phase;
  grid.has_advanced = true;
  if (orders_memory) publish(&barrier.tokens[phase % 2]);
  if (++barrier.arrived == threads) {
    barrier.arrived = 0;
    ++barrier.phase;
  }
  while (barrier.phase == phase) jump(fibers[grid.thread], host);
  if (orders_memory) observe(&barrier.tokens[phase % 2]);
}

const std::array<std::uint64_t, kWarp>& exchange(std::uint64_t own) {
  Warp& warp = grid.warps[grid.thread / kWarp];
  auto& values = warp.values[warp.exchange.phase % 2];
  values[grid.thread % kWarp] = own;
  wait(warp.exchange, kWarp, false);
  return values;
}

void start_fiber(Fiber& fiber) {
  if (fiber.stack == nullptr) {
    void* stack =
        mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(stack, 4096, PROT_NONE);
    fiber.stack = stack;
    fiber.stack_bytes = kStackBytes;
  }
  prepare(fiber);
  char* top = static_cast<char*>(const_cast<void*>(fiber.stack)) + kStackBytes;
  fiber.context = context::make_fcontext(top, kStackBytes, run_thread);
  fiber.is_done = false;
}

void run_block(std::size_t shared_bytes) {
  std::vector<unsigned char> shared(shared_bytes,
                                    0xA5);  // exactly the size asked for, and not zeros
  grid.shared = shared.data();
  for (unsigned thread = 0; thread < grid.threads; ++thread) start_fiber(fibers[thread]);
  publish(&grid.start_token);
  for (bool is_running = true; is_running;) {
    is_running = grid.has_advanced = false;
    for (grid.thread = 0; grid.thread < grid.threads; ++grid.thread) {
      Fiber& fiber = fibers[grid.thread];
      if (!fiber.is_done) jump(host, fiber);
      is_running |= !fiber.is_done;
    }
    if (is_running && !grid.has_advanced)
      throw std::logic_error("threads wait at a barrier that others never reach");
  }
  observe(&grid.end_token);
}

}  // namespace

void run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes, void (*kernel)(void*),
              void* argument) {
  grid = {.blocks = blocks, .threads = threads, .kernel = kernel, .argument = argument};
  for (; grid.block < blocks; ++grid.block) run_block(shared_bytes);
}

Index thread_index() { return {grid.thread}; }
Index block_index() { return {grid.block}; }
Index block_size() { return {grid.threads}; }
Index grid_size() { return {grid.blocks}; }
void* shared_memory() { return grid.shared; }
void sync_block() { wait(grid.barrier, grid.threads, true); }
void sync_warp() { wait(grid.warps[grid.thread / kWarp].memory, kWarp, true); }
std::uint64_t read_lane(std::uint64_t own, unsigned lane) { return exchange(own)[lane % kWarp]; }

unsigned vote(bool own) {
  const auto& values = exchange(own);
  unsigned bits = 0;
  for (unsigned lane = 0; lane < kWarp; ++lane) bits |= static_cast<unsigned>(values[lane]) << lane;
  return bits;
}

unsigned sum_of_warp(unsigned own) {
  unsigned sum = 0;
  for (const std::uint64_t value : exchange(own)) sum += static_cast<unsigned>(value);
  return sum;
}

unsigned least_of_warp(unsigned own) {
  for (const std::uint64_t value : exchange(own)) {
    if (value < own) own = static_cast<unsigned>(value);
  }
  return own;
}

}  // namespace simt
