/* The first cuBLAS API, that of cublas.h, on hipBLAS. cublasSgemm is hipifyBlasSgemm, with the same arguments. */
#ifndef HIPIFY_LEGACY_CUBLAS_H
#define HIPIFY_LEGACY_CUBLAS_H

#include "legacy_cublas_level1.h"
#include "legacy_cublas_level2.h"
#include "legacy_cublas_level3.h"

#endif
