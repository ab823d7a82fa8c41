extern "C" {
#include "legacy_cublas.h"

void multiplyInOtherUnit(char transa, char transb, const float *a, const float *b, float *c) {
  hipifyBlasSgemm(transa, transb, 2, 2, 2, 2, a, 2, b, 2, 1, c, 2);
}
}
