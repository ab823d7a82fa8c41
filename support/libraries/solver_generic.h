/* cuSOLVER's functions that are given their types, on hipSOLVER's functions for each type. Sizes must fit an int. */
#ifndef HIPIFY_SOLVER_GENERIC_H
#define HIPIFY_SOLVER_GENERIC_H

#include "host_hipblas.h"
#include <hipsolver/hipsolver.h>
#include <stdint.h>

/* Runs CALL(prefix, "sy" or "he", element, real) for the matrix's type. A size query sets `work`, in elements. */
#define HIPIFY_FOR_TYPE(sizes, CALL)                                                          \
  hipsolverStatus_t status = HIPSOLVER_STATUS_NOT_SUPPORTED;                                  \
  const size_t element = type == HIP_R_32F ? 4 : type == HIP_C_64F ? 16 : 8;                  \
  int work = on_device / element > INT32_MAX ? INT32_MAX : (int)(on_device / element);        \
  (void)parameters, (void)real;                                                               \
  if (compute != type || (sizes) >> 31) return status;                                        \
  if (type == HIP_R_32F) status = CALL(S, sy, float, float);                                  \
  if (type == HIP_R_64F) status = CALL(D, sy, double, double);                                \
  if (type == HIP_C_32F) status = CALL(C, he, hipComplex, float);                             \
  if (type == HIP_C_64F) status = CALL(Z, he, hipDoubleComplex, double);
#define HIPIFY_SIZE_QUERY(name, sizes, CALL, after, ...)                                                              \
  HIPIFY_HOST_FUNCTION hipsolverStatus_t hipifySolverX##name##_bufferSize(hipsolverHandle_t handle, const void *parameters, \
      __VA_ARGS__, hipDataType compute, size_t *device_bytes, size_t *host_bytes) {                                   \
    const size_t on_device = 0;                                                                                       \
    HIPIFY_BEFORE_##name HIPIFY_FOR_TYPE(sizes, CALL) after;                                                          \
    *device_bytes = work * element, *host_bytes = 0;                                                                  \
    return status;                                                                                                    \
  }
#define HIPIFY_WORKSPACE hipDataType compute, void *space, size_t on_device, void *host_space, size_t on_host, int *info

#define HIPIFY_BEFORE_syevd
#define HIPIFY_EIGEN hipsolverEigMode_t job, hipblasFillMode_t fill, int64_t n, hipDataType type
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##kind##evd_bufferSize(handle, job, fill, n, (const T *)a, lda, (const R *)w, &work)
HIPIFY_SIZE_QUERY(syevd, n | lda, HIPIFY_CALL, , HIPIFY_EIGEN, const void *a, int64_t lda, hipDataType real, const void *w)
#undef HIPIFY_CALL
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##kind##evd(handle, job, fill, n, (T *)a, lda, (R *)w, (T *)space, work, info)
HIPIFY_HOST_FUNCTION hipsolverStatus_t hipifySolverXsyevd(hipsolverHandle_t handle, const void *parameters, HIPIFY_EIGEN, void *a,
    int64_t lda, hipDataType real, void *w, HIPIFY_WORKSPACE) {
  HIPIFY_FOR_TYPE(n | lda, HIPIFY_CALL)
  return (void)host_space, (void)on_host, status;
}
#undef HIPIFY_CALL

#define HIPIFY_BEFORE_syevdx int found = 0;
#define HIPIFY_SOME_EIGEN(A, W) hipsolverEigMode_t job, hipsolverEigRange_t range, hipblasFillMode_t fill, int64_t n, hipDataType type, A a, \
  int64_t lda, void *low, void *high, int64_t first, int64_t last, int64_t *count, hipDataType real, W w
#define HIPIFY_RANGE(R) low ? *(R *)low : 0, high ? *(R *)high : 0, first, last, &found
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##kind##evdx_bufferSize(handle, job, range, fill, n, (const T *)a, lda, HIPIFY_RANGE(R), (const R *)w, &work)
HIPIFY_SIZE_QUERY(syevdx, n | lda, HIPIFY_CALL, (void)count, HIPIFY_SOME_EIGEN(const void *, const void *))
#undef HIPIFY_CALL
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##kind##evdx(handle, job, range, fill, n, (T *)a, lda, HIPIFY_RANGE(R), (R *)w, (T *)space, work, info)
HIPIFY_HOST_FUNCTION hipsolverStatus_t hipifySolverXsyevdx(hipsolverHandle_t handle, const void *parameters, HIPIFY_SOME_EIGEN(void *, void *), HIPIFY_WORKSPACE) {
  HIPIFY_BEFORE_syevdx HIPIFY_FOR_TYPE(n | lda, HIPIFY_CALL)
  *count = found;
  return (void)host_space, (void)on_host, status;
}
#undef HIPIFY_CALL

#define HIPIFY_BEFORE_gesvd (void)job_u, (void)job_v, (void)a, (void)s, (void)type_u, (void)u, (void)type_v, (void)v;
#define HIPIFY_SINGULAR(P) signed char job_u, signed char job_v, int64_t m, int64_t n, hipDataType type, P a, int64_t lda, hipDataType real, P s, \
  hipDataType type_u, P u, int64_t ldu, hipDataType type_v, P v, int64_t ldv
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##gesvd_bufferSize(handle, m, n, &work)
HIPIFY_SIZE_QUERY(gesvd, m | n | lda | ldu | ldv, HIPIFY_CALL, , HIPIFY_SINGULAR(const void *))
#undef HIPIFY_CALL
#define HIPIFY_CALL(P, kind, T, R) hipsolverDn##P##gesvd(handle, job_u, job_v, m, n, (T *)a, lda, (R *)s, (T *)u, ldu, (T *)v, ldv, (T *)space, work, NULL, info)
HIPIFY_HOST_FUNCTION hipsolverStatus_t hipifySolverXgesvd(hipsolverHandle_t handle, const void *parameters, HIPIFY_SINGULAR(void *), HIPIFY_WORKSPACE) {
  HIPIFY_FOR_TYPE(m | n | lda | ldu | ldv, HIPIFY_CALL)
  return (void)type_u, (void)type_v, (void)host_space, (void)on_host, status;
}
#undef HIPIFY_CALL

#endif
