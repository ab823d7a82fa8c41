// A few hipBLAS and HIP calls on the CPU, defined against the real headers' declarations.
#define HIPBLAS_V2
#include <cmath>
#include <complex>
#include <cstdlib>
#include <hipblas/hipblas.h>
#include <vector>

extern "C" {
int handlesAlive, currentDevice, lastCallDevice;
hipStream_t lastCallStream;
}

namespace {
struct Handle {
  int device;
  hipStream_t stream;
};

void use(hipblasHandle_t handle) {
  lastCallDevice = static_cast<Handle *>(handle)->device;
  lastCallStream = static_cast<Handle *>(handle)->stream;
}

bool isOperation(hipblasOperation_t op) { return op == HIPBLAS_OP_N || op == HIPBLAS_OP_T || op == HIPBLAS_OP_C; }
}  // namespace

hipError_t hipGetDevice(int *device) { return *device = currentDevice, hipSuccess; }
hipError_t hipFree(void *pointer) { return std::free(pointer), hipSuccess; }
hipError_t hipMalloc(void **pointer, size_t bytes) {
  return bytes > 1 << 20 ? hipErrorOutOfMemory : (*pointer = std::malloc(bytes), hipSuccess);
}

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle) {
  handlesAlive++;
  *handle = new Handle{currentDevice, nullptr};
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  handlesAlive--;
  delete static_cast<Handle *>(handle);
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
  static_cast<Handle *>(handle)->stream = stream;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasIsamax(hipblasHandle_t handle, int n, const float *x, int incx, int *result) {
  use(handle);
  int best = 0;
  for (int i = 1; i < n; i++)
    if (std::fabs(x[i * incx]) > std::fabs(x[best * incx])) best = i;
  *result = n > 0 ? best + 1 : 0;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasZdotc(hipblasHandle_t handle, int n, const hipDoubleComplex *x, int incx,
                             const hipDoubleComplex *y, int incy, hipDoubleComplex *result) {
  use(handle);
  *result = make_hipDoubleComplex(0, 0);
  for (int i = 0; i < n; i++) *result = hipCfma(hipConj(x[i * incx]), y[i * incy], *result);
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasCrotg(hipblasHandle_t handle, hipComplex *a, hipComplex *b, float *c, hipComplex *s) {
  use(handle);
  const std::complex<float> first(a->x, a->y), second(b->x, b->y), phase = first / std::abs(first);
  const float norm = std::hypot(std::abs(first), std::abs(second));
  const std::complex<float> sine = phase * std::conj(second) / norm;
  *c = std::abs(first) / norm;
  *s = make_hipComplex(sine.real(), sine.imag());
  *a = make_hipComplex(phase.real() * norm, phase.imag() * norm);
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSgemm(hipblasHandle_t handle, hipblasOperation_t transa, hipblasOperation_t transb, int m, int n,
                             int k, const float *alpha, const float *a, int lda, const float *b, int ldb,
                             const float *beta, float *c, int ldc) {
  use(handle);
  if (!isOperation(transa) || !isOperation(transb)) return HIPBLAS_STATUS_INVALID_ENUM;
  for (int column = 0; column < n; column++)
    for (int row = 0; row < m; row++) {
      float sum = 0;
      for (int i = 0; i < k; i++)
        sum += a[transa == HIPBLAS_OP_N ? row + i * lda : i + row * lda] *
               b[transb == HIPBLAS_OP_N ? i + column * ldb : column + i * ldb];
      c[row + column * ldc] = *alpha * sum + *beta * c[row + column * ldc];
    }
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasDtrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo,
                             hipblasOperation_t trans, hipblasDiagType_t diag, int m, int n, const double *alpha,
                             const double *a, int lda, const double *b, int ldb, double *c, int ldc) {
  use(handle);
  if (side != HIPBLAS_SIDE_LEFT || trans != HIPBLAS_OP_N) return HIPBLAS_STATUS_NOT_SUPPORTED;
  for (int column = 0; column < n; column++) {
    const std::vector<double> input(b + column * ldb, b + column * ldb + m);
    for (int row = 0; row < m; row++) {
      double sum = (diag == HIPBLAS_DIAG_UNIT ? 1 : a[row + row * lda]) * input[row];
      for (int i = 0; i < m; i++)
        if (uplo == HIPBLAS_FILL_MODE_UPPER ? i > row : i < row) sum += a[row + i * lda] * input[i];
      c[row + column * ldc] = *alpha * sum;
    }
  }
  return HIPBLAS_STATUS_SUCCESS;
}
