// Runs a kernel as an AMD GPU does: the lanes of a wavefront go in step, and part and rejoin at branches.
//
// The kernel is compiled with -O0 -fsanitize-coverage=trace-pc, so each lane stops at every basic block. Of a
// wavefront's lanes, those in the deepest call and then at the lowest address go next, together. Without
// optimisation the code lies in source order, so lanes rejoin where their paths do. Wavefronts advance at
// different speeds, which exposes a missing barrier between them.
#undef _FORTIFY_SOURCE  // It forbids a longjmp to another stack.
#include <hip/hip_runtime.h>
#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

dim3 threadIdx, blockIdx(0, 0, 0), blockDim, gridDim;
int warpSize;

namespace {

using Position = std::pair<std::ptrdiff_t, std::uintptr_t>;  // free stack, code address
const Position within_instruction(0, 0), finished(PTRDIFF_MAX, 0);
const long step_limit = 2000000;

struct Lane {
  jmp_buf resume;
  Position position;
  int offer;
  char stack[1 << 16];
};

struct Wavefront {
  unsigned first, count;
  unsigned long long executing = 0;
  bool at_barrier = false;
};

Lane lanes[1024];
Lane *running;
Wavefront *wavefront;
jmp_buf scheduler;
void (*current_kernel)();

void pause_at(Position position) {
  running->position = position;
  if (!_setjmp(running->resume)) _longjmp(scheduler, 1);
}

void lane_main() {
  pause_at(within_instruction);
  current_kernel();
  pause_at(finished);
}

void start(Lane &lane) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = lane.stack;
  context.uc_stack.ss_size = sizeof lane.stack;
  makecontext(&context, lane_main, 0);
  running = &lane;
  if (!_setjmp(scheduler)) setcontext(&context);
}

void resume(unsigned thread) {
  running = &lanes[thread];
  threadIdx = dim3(thread % blockDim.x, thread / blockDim.x % blockDim.y, thread / blockDim.x / blockDim.y);
  if (!_setjmp(scheduler)) _longjmp(running->resume, 1);
}

// Runs one basic block, and says whether there was one to run.
bool step(Wavefront &wave) {
  Position next = finished;
  for (unsigned lane = 0; lane < wave.count; ++lane) next = std::min(next, lanes[wave.first + lane].position);
  if (wave.at_barrier || next == finished) return false;
  wavefront = &wave;
  wave.executing = 0;
  for (unsigned lane = 0; lane < wave.count; ++lane)
    if (lanes[wave.first + lane].position == next) wave.executing |= 1ull << lane;
  for (unsigned lane = 0; lane < wave.count; ++lane)
    if (wave.executing >> lane & 1) resume(wave.first + lane);
  return true;
}

// A lane that is not executing offers 0.
int offer_of(unsigned lane) { return wavefront->executing >> lane & 1 ? lanes[wavefront->first + lane].offer : 0; }

template <typename Read> auto exchange(int offer, Read read) {
  running->offer = offer;
  pause_at(within_instruction);
  const auto result = read();
  pause_at(within_instruction);
  return result;
}

int permute(int value, int source) {
  return exchange(value, [=] { return offer_of(unsigned(source) % warpSize); });
}

int segment_start(int width) { return int(__lane_id()) & -width; }

}  // namespace

extern "C" void __sanitizer_cov_trace_pc() {
  if (running)
    pause_at({static_cast<char *>(__builtin_frame_address(0)) - running->stack,
              reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))});
}

void run_block(dim3 block, void (*kernel)()) {
  warpSize = std::atoi(std::getenv("LANES"));
  blockDim = block;
  current_kernel = kernel;
  const unsigned threads = block.x * block.y * block.z;
  std::vector<Wavefront> waves;
  for (unsigned first = 0; first < threads; first += warpSize)
    waves.push_back({first, std::min<unsigned>(warpSize, threads - first)});
  for (unsigned thread = 0; thread < threads; ++thread) start(lanes[thread]);

  for (long steps = 0; steps < step_limit; ++steps) {
    bool moved = false, waiting = false;
    for (unsigned index = 0; index < waves.size(); ++index)
      for (unsigned turn = 0; turn <= index * 5 % 8; ++turn) moved |= step(waves[index]);
    if (moved) continue;
    for (Wavefront &wave : waves) waiting |= std::exchange(wave.at_barrier, false);
    running = nullptr;
    if (!waiting) return;
  }
  std::fputs("the kernel does not end\n", stderr);
  std::_Exit(1);
}

unsigned __lane_id() { return unsigned(running - lanes) % warpSize; }

void __builtin_amdgcn_wave_barrier() { pause_at(within_instruction); }

void __syncthreads() {
  wavefront->at_barrier = true;
  pause_at(within_instruction);
}

unsigned long long __ballot(int vote) {
  return exchange(vote, [] {
    unsigned long long votes = 0;
    for (int lane = 0; lane < warpSize; ++lane) votes |= (offer_of(lane) ? 1ull : 0) << lane;
    return votes;
  });
}

// As in HIP, nothing but the width keeps a shuffle inside 32 lanes.
int __shfl(int value, int source, int width) { return permute(value, segment_start(width) + (source & (width - 1))); }

int __shfl_up(int value, unsigned by, int width) {
  const int source = int(__lane_id() - by);
  return permute(value, source >= segment_start(width) ? source : int(__lane_id()));
}

int __shfl_down(int value, unsigned by, int width) {
  const int source = int(__lane_id() + by);
  return permute(value, source < segment_start(width) + width ? source : int(__lane_id()));
}

int __shfl_xor(int value, int bits, int width) {
  const int source = int(__lane_id()) ^ bits;
  return permute(value, source < segment_start(width) + width ? source : int(__lane_id()));
}
