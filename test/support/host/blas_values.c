#include "check.h"
#include "legacy_cublas.h"
#include <string.h>

extern int handlesAlive, currentDevice, lastCallDevice;
extern hipStream_t lastCallStream;
void multiplyInOtherUnit(char transa, char transb, const float *a, const float *b, float *c);

static const float left[] = {1, 2, 3, 4}, right[] = {5, 6, 7, 8};

static void checkGemm(void) {
  const float plain[] = {47, 69, 63, 93}, transposed[] = {35, 79, 47, 107};
  float c[] = {1, 1, 1, 1}, d[] = {1, 1, 1, 1};
  hipifyBlasSgemm('N', 'n', 2, 2, 2, 2, left, 2, right, 2, 1, c, 2);
  CHECK(!memcmp(c, plain, sizeof c));
  multiplyInOtherUnit('t', 'N', left, right, d);
  CHECK(!memcmp(d, transposed, sizeof d));
  CHECK(hipifyBlasGetError() == HIPBLAS_STATUS_SUCCESS);
}

static void checkErrorLastsUntilRead(void) {
  float c[] = {9, 9, 9, 9};
  multiplyInOtherUnit('X', 'N', left, right, c);
  CHECK(c[0] == 9);
  CHECK(hipifyBlasIsamax(4, left, 1) == 4);
  CHECK(hipifyBlasGetError() == HIPBLAS_STATUS_INVALID_VALUE);
  CHECK(hipifyBlasGetError() == HIPBLAS_STATUS_SUCCESS);
}

static void checkReturnedResults(void) {
  const float x[] = {1, 99, -7, 99, 3};
  const hipDoubleComplex p[] = {{1, 2}, {3, 4}}, q[] = {{5, 6}, {7, 8}};
  const hipDoubleComplex dot = hipifyBlasZdotc(2, p, 1, q, 1);
  CHECK(dot.x == 70 && dot.y == -8);
  CHECK(hipifyBlasIsamax(3, x, 2) == 2);
  CHECK(hipifyBlasIsamax(0, x, 1) == 0);
}

static void checkRotation(void) {
  hipComplex a = {3, 0}, sine;
  float cosine;
  hipifyBlasCrotg(&a, make_hipComplex(0, 4), &cosine, &sine);
  CHECK(a.x == 5 && a.y == 0 && cosine == 0.6f && sine.x == 0 && sine.y == -0.8f);
}

static void checkTrmmInPlace(void) {
  const double a[] = {2, 5, 3, 4}, upper[] = {16, 16, -1, 36, 32, -1}, unitLower[] = {16, 96, -1, 36, 212, -1};
  double b[] = {1, 2, -1, 3, 4, -1};
  hipifyBlasDtrmm('L', 'u', 'N', 'n', 2, 2, 2, a, 2, b, 3);
  CHECK(!memcmp(b, upper, sizeof b));
  hipifyBlasDtrmm('l', 'L', 'n', 'U', 2, 2, 1, a, 2, b, 3);
  CHECK(!memcmp(b, unitLower, sizeof b));
}

static void checkMemory(void) {
  void *memory = NULL;
  CHECK(hipifyBlasAlloc(4, 8, &memory) == HIPBLAS_STATUS_SUCCESS && memory);
  CHECK(hipifyBlasFree(memory) == HIPBLAS_STATUS_SUCCESS);
  CHECK(hipifyBlasAlloc(0, 8, &memory) == HIPBLAS_STATUS_INVALID_VALUE);
  /* The product wraps to 16 in 32 bits. */
  CHECK(hipifyBlasAlloc((1 << 28) + 1, 16, &memory) == HIPBLAS_STATUS_ALLOC_FAILED);
}

static void checkHandles(void) {
  const hipStream_t stream = (hipStream_t)&currentDevice;
  float c[4] = {0};
  CHECK(hipifyBlasSetKernelStream(stream) == HIPBLAS_STATUS_SUCCESS);
  multiplyInOtherUnit('N', 'N', left, right, c);
  CHECK(handlesAlive == 1 && lastCallStream == stream);

  currentDevice = 1;
  multiplyInOtherUnit('N', 'N', left, right, c);
  CHECK(handlesAlive == 2 && lastCallDevice == 1 && !lastCallStream);
  CHECK(hipifyBlasShutdown() == HIPBLAS_STATUS_SUCCESS);
  currentDevice = 0;
  CHECK(hipifyBlasShutdown() == HIPBLAS_STATUS_SUCCESS && handlesAlive == 0);
}

int main(void) {
  int version = 0;
  CHECK(hipifyBlasInit() == HIPBLAS_STATUS_SUCCESS && hipifyBlasInit() == HIPBLAS_STATUS_SUCCESS);
  CHECK(hipifyBlasLegacyGetVersion(&version) == HIPBLAS_STATUS_SUCCESS && version / 10000 == hipblasVersionMajor);
  checkGemm();
  checkErrorLastsUntilRead();
  checkReturnedResults();
  checkRotation();
  checkTrmmInPlace();
  checkMemory();
  checkHandles();
  return puts("done") < 0;
}
