// Assignments between the host and the GPU, and reductions of device arrays.
#include "fortran_kernels.h"
#include "fortran_launch.h"

namespace fortran {

// Where the element with this number lies. A scalar is every element.
HIPIFY_BOTH static char *element_at(const Descriptor &array, long number) {
  char *at = array.data;
  for (int d = 0; d < array.rank; number /= array.dimension[d++].extent) at += number % array.dimension[d].extent * array.dimension[d].stride;
  return at;
}

template <class Word> __global__ static void copy_elements(Descriptor to, Descriptor from, long count) {
  for (long i = blockIdx.x * long(blockDim.x) + threadIdx.x; i < count; i += gridDim.x * long(blockDim.x))
    for (unsigned word = 0; word < to.element_size / sizeof(Word); ++word) ((Word *)element_at(to, i))[word] = ((Word *)element_at(from, i))[word];
}

static Descriptor row_of(const Descriptor &model, void *data, long count) {
  Descriptor row{(char *)data, model.element_size};
  row.rank = 1;
  row.dimension[0] = {1, count, long(model.element_size)};
  return row;
}

// Only the dimensions that an argument has may be read.
static Descriptor copy_of(const Descriptor &array) {
  if (!array.has_gaps() && array.rank > 0) return row_of(array, array.data, array.count());
  Descriptor copy{};
  memcpy(&copy, &array, (char *)&array.dimension[array.rank] - (char *)&array);
  return copy;
}

static void copy_within(int device, const Descriptor &to, const Descriptor &from, hipStream_t stream) {
  const long count = to.count();
  if (device < 0) {
    for (long i = 0; i < count; ++i) memcpy(element_at(to, i), element_at(from, i), to.element_size);
    return;
  }
  const auto kernel = to.element_size % 4 == 0 ? copy_elements<int> : copy_elements<char>;
  kernel<<<min((count + 255) / 256, 4096l), 256, 0, stream>>>(copy_of(to), copy_of(from), count);
}

// Adjacent elements in the memory of the host or of a GPU.
struct Staging {
  const int device;
  Descriptor row;
  Staging(int device, const Descriptor &model) : device(device), row(row_of(model, nullptr, model.count())) {
    const size_t bytes = model.count() * model.element_size;
    if (device < 0) row.data = (char *)malloc(bytes);
    else check(hipMalloc((void **)&row.data, bytes), "allocating a buffer");
    if (model.rank == 0) row.rank = 0;
  }
  ~Staging() { device < 0 ? free(row.data) : (void)hipFree(row.data); }
};

struct CurrentDevice {
  int earlier = 0, now;
  explicit CurrentDevice(int device) : now(device) {
    if (now >= 0 && hipGetDevice(&earlier) == hipSuccess && earlier != now) (void)hipSetDevice(now);
  }
  ~CurrentDevice() { if (now >= 0 && earlier != now) (void)hipSetDevice(earlier); }
};

static bool is_zero(const Descriptor &scalar) {
  for (size_t i = 0; i < scalar.element_size; ++i)
    if (scalar.data[i] != 0) return false;
  return true;
}

static void copy(const Descriptor &to, const Descriptor &from) {
  bool is_managed[2] = {};
  const int target = device_holding(to.data, is_managed), source = device_holding(from.data, is_managed + 1);
  const hipStream_t stream = default_stream(target >= 0 ? to.data : from.data);
  const size_t bytes = to.count() * to.element_size;
  const bool fills = from.rank == 0 && to.count() > 1;
  const bool overlaps = to.data < from.data + bytes && from.data < to.data + bytes;
  if (from.has_gaps() || (overlaps && from.rank > 0 && !to.has_gaps() && target == source)) {
    const CurrentDevice current(source);
    const Staging packed(source, from);
    copy_within(source, packed.row, from, stream);
    return copy(to, packed.row);
  }
  if (fills && !to.has_gaps() && source < 0 && target >= 0 && is_zero(from)) check(hipMemsetAsync(to.data, 0, bytes, stream), "an assignment");
  else if (fills || to.has_gaps()) {
    const CurrentDevice current(target);
    const Staging arrived(target, from);
    copy(arrived.row, from);
    copy_within(target, to, arrived.row, stream);
  } else check(hipMemcpyAsync(to.data, from.data, bytes, hipMemcpyDefault, stream), "an assignment");
  if (target < 0 || target != source || is_managed[0] || is_managed[1]) check(hipStreamSynchronize(stream), "an assignment");
}

extern "C" void hipify_copy(Given to, Given from) {
  if (!to->data || !from->data) fail("an assignment has an array that is not allocated");
  if (to->element_size != from->element_size) fail("the sides of an assignment have different types");
  if (from->rank > 0 && from->count() != to->count())
    fail("an assignment gives " + std::to_string(from->count()) + " elements to " + std::to_string(to->count()));
  if (to->count() > 0) copy(*to, *from);
}

template <class How> __global__ static void reduce(Loop<0> places, typename How::Value *values, Reduction<How> result) {
  auto own = result.start();
  for (const long place : places) own = How::combine(own, values[place]);
  result.finish(own);
}

template <class T> static Kernel reducer(int operation) {
  if (operation == 0) return kernel_of(reduce<Sum<T>>, false);
  return operation == 1 ? kernel_of(reduce<Maximum<T>>, false) : kernel_of(reduce<Minimum<T>>, false);
}

// `operation` is 0 for sum, 1 for maxval and 2 for minval. `result` holds what an empty array gives.
extern "C" void hipify_reduce(int operation, Given array, Given result, Given stream) {
  if (array->count() == 0) return;
  if (array->has_gaps()) {
    const Staging packed(device_holding(array->data), *array);
    hipify_copy(&packed.row, array);
    return hipify_reduce(operation, &packed.row, result, stream);
  }
  const bool is_long = array->element_size == 8;
  const Kernel kernel = result->is_real() ? (is_long ? reducer<double> : reducer<float>)(operation) : (is_long ? reducer<long> : reducer<int>)(operation);
  long bounds[] = {0, array->count() - 1, 1};
  const Descriptor loop = row_of({nullptr, sizeof(long)}, bounds, 3);
  const Given arguments[] = {&loop, array, result};
  launch("a reduction", kernel, {{-1, 1, 1}, {-1, 1, 1}, 0, stream ? (hipStream_t)stream->integer() : default_stream(array->data)}, arguments);
}

}  // namespace fortran
