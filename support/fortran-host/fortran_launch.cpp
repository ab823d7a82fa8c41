// Finds kernels and module data by name, and starts kernels.
#include <algorithm>
#include <unordered_map>
#include <vector>
#include "fortran_launch.h"

namespace fortran {

// Functions, since entries are made before any global variable is sure to exist.
template <class Entry> static std::unordered_map<std::string, Entry> &entries() {
  static std::unordered_map<std::string, Entry> all;
  return all;
}
template <class Entry> static const Entry &entry_named(Given name) {
  const auto found = entries<Entry>().find(name->text());
  if (found == entries<Entry>().end()) fail(name->text() + " has no device code in this program: compile its source through fortran-wrapper");
  return found->second;
}

bool enter(const char *name, Kernel kernel) { return entries<Kernel>().emplace(name, kernel).second; }
bool enter(const char *name, Symbol symbol) { return entries<Symbol>().emplace(name, symbol).second; }
const Kernel &kernel_named(Given name) { return entry_named<Kernel>(name); }

extern "C" void *hipify_symbol(Given name) {
  void *address = entry_named<Symbol>(name).address();
  if (!address) fail(name->text() + " was not found on the GPU");
  return address;
}
extern "C" long hipify_lower(Given name, int dimension) { return entry_named<Symbol>(name).lowers[dimension - 1]; }
extern "C" long hipify_extent(Given name, int dimension) { return entry_named<Symbol>(name).extents[dimension - 1]; }

// The words of a fortran::Array.
static std::vector<long> array_of(Given array, int rank, Given lowers) {
  std::vector<long> words(1 + 3 * rank);
  for (int d = 0; array && array->data && d < rank; ++d) {
    words[0] = long(array->data);
    words[1 + d] = lowers ? lowers->integer(d) : 1;
    words[1 + rank + d] = array->dimension[d].extent;
    words[1 + 2 * rank + d] = array->dimension[d].stride;
  }
  return words;
}

extern "C" void hipify_publish(Given name, Given array, Given lowers) {
  const std::vector<long> words = array_of(array, lowers->count(), lowers);
  check(hipMemcpy(hipify_symbol(name), words.data(), words.size() * sizeof(long), hipMemcpyHostToDevice), "describing an array to the GPU");
}

static void read_sizes(int *sizes, Given given) {
  for (int d = 0; d < 3; ++d) {
    if (!given) sizes[d] = -1;
    else if (given->element_size == 3 * sizeof(int)) sizes[d] = ((int *)given->data)[d];
    else sizes[d] = d < given->count() ? given->integer(d) : given->rank == 0 && given->integer() == -1 ? -1 : 1;
  }
}

extern "C" void hipify_read_chevrons(Chevrons *chevrons, Given grid, Given block, Given bytes, Given stream) {
  read_sizes(chevrons->grid, grid);
  read_sizes(chevrons->block, block);
  chevrons->shared_bytes = bytes ? bytes->integer() : 0;
  chevrons->stream = stream ? (hipStream_t)stream->integer() : default_stream();
}

// The threads of a loop step over what a grid does not cover, so any sizes are right.
static void fit_to_loops(Chevrons &chevrons, const std::vector<long> &counts, bool reduces) {
  long threads_left = 256, blocks_left = reduces ? 2048 : 1 << 21;
  for (int size : chevrons.block) threads_left = std::max(1l, threads_left / std::max(size, 1));
  for (size_t d = 0; d < 3; ++d) {
    int &block = chevrons.block[d], &grid = chevrons.grid[d];
    if (d >= counts.size()) block = grid = 1;
    if (block == -1) threads_left /= block = std::min({threads_left, counts[d], d == 2 ? 64l : 256l});
    if (grid == -1) blocks_left /= grid = std::min({blocks_left, (counts[d] + block - 1) / std::max(block, 1), d == 0 ? blocks_left : 65535l});
  }
}

// As many blocks as can run at once.
static void fill_device(Chevrons &chevrons, const Kernel &kernel) {
  int device = 0, processors = 0, blocks = 0;
  (void)hipGetDevice(&device);
  (void)hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device);
  (void)hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel.function, chevrons.block[0] * chevrons.block[1] * chevrons.block[2], chevrons.shared_bytes);
  chevrons.grid[0] = blocks * processors;
  chevrons.grid[1] = chevrons.grid[2] = 1;
}

// A result that has to come back from the GPU.
struct Pending {
  const Parameter &parameter;
  char *variable;
  long *address;
};

static void collect(const Pending &pending, size_t count, hipStream_t stream) {
  const size_t size = pending.parameter.size;
  std::vector<char> values((count + 1) * size);
  const auto move = [&](void *to, const void *from, size_t bytes) {
    check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "a loop");
    check(hipStreamSynchronize(stream), "a loop");
  };
  move(&values[size], (void *)*pending.address, count * size);
  if (pending.parameter.combine) {
    move(&values[0], pending.variable, size);
    // In pairs, which loses fewer digits than a running sum.
    for (size_t gap = 1; gap <= count; gap *= 2)
      for (size_t at = 0; at + gap <= count; at += 2 * gap) pending.parameter.combine(&values[at * size], &values[(at + gap) * size]);
  }
  move(pending.variable, &values[pending.parameter.combine ? 0 : size], size);
  (void)hipFree((void *)*pending.address);
}

void launch(const std::string &name, const Kernel &kernel, Chevrons chevrons, const Given *arguments) {
  std::vector<std::vector<long>> words(kernel.count);
  std::vector<void *> values(kernel.count + 1);
  std::vector<long> counts;
  std::vector<Pending> results;
  for (int i = 0; i < kernel.count; ++i) {
    const Parameter &parameter = kernel.parameters[i];
    const Given given = *arguments++;
    if (given && parameter.size != 0 && size_t(parameter.size) != given->element_size)
      fail("argument " + std::to_string(i + 1) + " of " + name + " has another size in Fortran than in the kernel");
    if (parameter.kind == Parameter::array) words[i] = array_of(given, parameter.rank, nullptr);
    else if (parameter.kind == Parameter::bounded) words[i] = array_of(given, parameter.rank, *arguments++);
    else if (parameter.kind == Parameter::loop) {
      const long first = given->integer(0), step = given->count() > 2 ? given->integer(2) : 1;
      words[i] = {first, step, (given->integer(1) - first + step) / step};
      if (words[i][2] <= 0) return;
      counts.insert(counts.begin(), words[i][2]);
    } else if (parameter.kind == Parameter::value) {
      words[i].resize(parameter.size / sizeof(long) + 1);
      if (given) memcpy(words[i].data(), given->data, parameter.size);
    } else words[i] = {given ? long(given->data) : 0};
    if (parameter.kind >= Parameter::reduction) results.push_back({parameter, given->data, words[i].data()});
    values[i] = words[i].data();
  }
  if (!counts.empty()) fit_to_loops(chevrons, counts, !results.empty());
  else if (chevrons.grid[0] == -1) fill_device(chevrons, kernel);
  const dim3 grid(chevrons.grid[0], chevrons.grid[1], chevrons.grid[2]), block(chevrons.block[0], chevrons.block[1], chevrons.block[2]);
  const auto count_of = [&](const Pending &result) { return result.parameter.combine ? size_t(grid.x) * grid.y * grid.z : 1; };
  for (const Pending &result : results) {
    check(hipMalloc((void **)result.address, count_of(result) * result.parameter.size), "allocating a loop's result");
    if (!result.parameter.combine) check(hipMemcpy((void *)*result.address, result.variable, result.parameter.size, hipMemcpyDefault), "a loop");
  }
  // As in CUDA, the failure of a launch is left for cudaGetLastError.
  const hipError_t status = kernel.is_cooperative
                                ? hipLaunchCooperativeKernel(kernel.function, grid, block, values.data(), chevrons.shared_bytes, chevrons.stream)
                                : hipLaunchKernel(kernel.function, grid, block, values.data(), chevrons.shared_bytes, chevrons.stream);
  if (!counts.empty()) check(status, name.c_str());
  for (const Pending &result : results) collect(result, count_of(result), chevrons.stream);
}

#define HIPIFY_EIGHT(type, x) type x##0, type x##1, type x##2, type x##3, type x##4, type x##5, type x##6, type x##7
#define HIPIFY_THIRTY_TWO(type, x) HIPIFY_EIGHT(type, x##a), HIPIFY_EIGHT(type, x##b), HIPIFY_EIGHT(type, x##c), HIPIFY_EIGHT(type, x##d)
#define HIPIFY_ARGUMENTS(type) HIPIFY_THIRTY_TWO(type, a), HIPIFY_THIRTY_TWO(type, b), HIPIFY_THIRTY_TWO(type, c), HIPIFY_THIRTY_TWO(type, d)

extern "C" void hipify_launch(Given name, const Chevrons *chevrons, HIPIFY_ARGUMENTS(Given)) {
  const Given arguments[] = {HIPIFY_ARGUMENTS()};
  launch(name->text(), kernel_named(name), *chevrons, arguments);
}

}  // namespace fortran
