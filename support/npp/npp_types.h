// NPP's types and numbers, its stream, and its allocation. Any C++ compiler takes this file.
#ifndef HIPIFY_NPP_TYPES_H
#define HIPIFY_NPP_TYPES_H

#include <hip/hip_runtime_api.h>

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;
#define HIPIFY_NPP_COMPLEX(name) typedef struct __attribute__((aligned(2 * sizeof(name)))) { name re, im; } name##c;
HIPIFY_NPP_COMPLEX(Npp16s) HIPIFY_NPP_COMPLEX(Npp32s) HIPIFY_NPP_COMPLEX(Npp64s) HIPIFY_NPP_COMPLEX(Npp32f) HIPIFY_NPP_COMPLEX(Npp64f)
#undef HIPIFY_NPP_COMPLEX

#define NPP_MIN_8U 0
#define NPP_MAX_8U 255
#define NPP_MIN_16U 0
#define NPP_MAX_16U 65535
#define NPP_MIN_16S (-32767 - 1)
#define NPP_MAX_16S 32767
#define NPP_MIN_32S (-2147483647 - 1)
#define NPP_MAX_32S 2147483647
#define NPP_MAXABS_32F 3.402823466e+38f

typedef struct { int x, y; } NppiPoint;
typedef struct { int width, height; } NppiSize;
typedef struct { int x, y, width, height; } NppiRect;
typedef struct { int major, minor, build; } NppLibraryVersion;
typedef struct {
  hipStream_t hStream;
  int nCudaDeviceId, nMultiProcessorCount, nMaxThreadsPerMultiProcessor, nMaxThreadsPerBlock;
  size_t nSharedMemPerBlock;
  int nCudaDevAttrComputeCapabilityMajor, nCudaDevAttrComputeCapabilityMinor;
  unsigned nStreamFlags;
  int nReserved0;
} NppStreamContext;

typedef enum {
  NPP_NOT_SUPPORTED_MODE_ERROR = -9999, NPP_INVALID_HOST_POINTER_ERROR = -1032,
  NPP_INVALID_DEVICE_POINTER_ERROR = -1031, NPP_LUT_PALETTE_BITSIZE_ERROR = -1030,
  NPP_ZC_MODE_NOT_SUPPORTED_ERROR = -1028, NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY = -1027,
  NPP_TEXTURE_BIND_ERROR = -1024, NPP_WRONG_INTERSECTION_ROI_ERROR = -1020,
  NPP_HAAR_CLASSIFIER_PIXEL_MATCH_ERROR = -1006, NPP_MEMFREE_ERROR = -1005, NPP_MEMSET_ERROR = -1004,
  NPP_MEMCPY_ERROR = -1003, NPP_ALIGNMENT_ERROR = -1002, NPP_CUDA_KERNEL_EXECUTION_ERROR = -1000,
  NPP_STREAM_CTX_ERROR = -215, NPP_ROUND_MODE_NOT_SUPPORTED_ERROR = -213, NPP_QUALITY_INDEX_ERROR = -210,
  NPP_RESIZE_NO_OPERATION_ERROR = -201, NPP_OVERFLOW_ERROR = -109, NPP_NOT_EVEN_STEP_ERROR = -108,
  NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR = -107, NPP_LUT_NUMBER_OF_LEVELS_ERROR = -106, NPP_CORRUPTED_DATA_ERROR = -61,
  NPP_CHANNEL_ORDER_ERROR = -60, NPP_ZERO_MASK_VALUE_ERROR = -59, NPP_QUADRANGLE_ERROR = -58,
  NPP_RECTANGLE_ERROR = -57, NPP_COEFFICIENT_ERROR = -56, NPP_NUMBER_OF_CHANNELS_ERROR = -53, NPP_COI_ERROR = -52,
  NPP_DIVISOR_ERROR = -51, NPP_CHANNEL_ERROR = -47, NPP_STRIDE_ERROR = -37, NPP_ANCHOR_ERROR = -34,
  NPP_MASK_SIZE_ERROR = -33, NPP_RESIZE_FACTOR_ERROR = -23, NPP_INTERPOLATION_ERROR = -22,
  NPP_MIRROR_FLIP_ERROR = -21, NPP_MOMENT_00_ZERO_ERROR = -20, NPP_THRESHOLD_NEGATIVE_LEVEL_ERROR = -19,
  NPP_THRESHOLD_ERROR = -18, NPP_CONTEXT_MATCH_ERROR = -17, NPP_FFT_FLAG_ERROR = -16, NPP_FFT_ORDER_ERROR = -15,
  NPP_STEP_ERROR = -14, NPP_SCALE_RANGE_ERROR = -13, NPP_DATA_TYPE_ERROR = -12, NPP_OUT_OFF_RANGE_ERROR = -11,
  NPP_DIVIDE_BY_ZERO_ERROR = -10, NPP_MEMORY_ALLOCATION_ERR = -9, NPP_NULL_POINTER_ERROR = -8, NPP_RANGE_ERROR = -7,
  NPP_SIZE_ERROR = -6, NPP_BAD_ARGUMENT_ERROR = -5, NPP_NO_MEMORY_ERROR = -4, NPP_NOT_IMPLEMENTED_ERROR = -3,
  NPP_ERROR = -2, NPP_ERROR_RESERVED = -1, NPP_NO_ERROR = 0, NPP_SUCCESS = 0, NPP_NO_OPERATION_WARNING = 1,
  NPP_DIVIDE_BY_ZERO_WARNING = 6, NPP_AFFINE_QUAD_INCORRECT_WARNING = 28, NPP_WRONG_INTERSECTION_ROI_WARNING = 29,
  NPP_WRONG_INTERSECTION_QUAD_WARNING = 30, NPP_DOUBLE_SIZE_WARNING = 35, NPP_MISALIGNED_DST_ROI_WARNING = 10000
} NppStatus;
typedef enum {
  NPP_CMP_LESS = 0, NPP_CMP_LESS_EQ = 1, NPP_CMP_EQ = 2, NPP_CMP_GREATER_EQ = 3, NPP_CMP_GREATER = 4
} NppCmpOp;
typedef enum {
  NPP_RND_NEAR = 0, NPP_ROUND_NEAREST_TIES_TO_EVEN = 0, NPP_RND_FINANCIAL = 1,
  NPP_ROUND_NEAREST_TIES_AWAY_FROM_ZERO = 1, NPP_RND_ZERO = 2, NPP_ROUND_TOWARD_ZERO = 2
} NppRoundMode;
typedef enum {
  NPP_HORIZONTAL_AXIS = 0, NPP_VERTICAL_AXIS = 1, NPP_BOTH_AXIS = 2
} NppiAxis;
typedef enum {
  NPP_BORDER_UNDEFINED = 0, NPP_BORDER_NONE = 0, NPP_BORDER_CONSTANT = 1, NPP_BORDER_REPLICATE = 2,
  NPP_BORDER_WRAP = 3, NPP_BORDER_MIRROR = 4
} NppiBorderType;
typedef enum {
  NPPI_INTER_UNDEFINED = 0, NPPI_INTER_NN = 1, NPPI_INTER_LINEAR = 2, NPPI_INTER_CUBIC = 4,
  NPPI_INTER_CUBIC2P_BSPLINE = 5, NPPI_INTER_CUBIC2P_CATMULLROM = 6, NPPI_INTER_CUBIC2P_B05C03 = 7,
  NPPI_INTER_SUPER = 8, NPPI_INTER_LANCZOS = 16, NPPI_INTER_LANCZOS3_ADVANCED = 17, NPPI_SMOOTH_EDGE = 134217728
} NppiInterpolationMode;
typedef enum {
  NPP_MASK_SIZE_1_X_3 = 0, NPP_MASK_SIZE_1_X_5 = 1, NPP_MASK_SIZE_3_X_1 = 100, NPP_MASK_SIZE_5_X_1 = 101,
  NPP_MASK_SIZE_3_X_3 = 200, NPP_MASK_SIZE_5_X_5 = 201, NPP_MASK_SIZE_7_X_7 = 400, NPP_MASK_SIZE_9_X_9 = 500,
  NPP_MASK_SIZE_11_X_11 = 600, NPP_MASK_SIZE_13_X_13 = 700, NPP_MASK_SIZE_15_X_15 = 800
} NppiMaskSize;

#ifdef __cplusplus
extern "C++" {
namespace hipify {
namespace npp {

// That of the functions without _Ctx.
inline NppStreamContext &context() {
  static NppStreamContext current;
  return current;
}

template <class T, int Channels> T *allocate_image(int width, int height, int *step) {
  void *image = nullptr;
  *step = int((size_t(width) * Channels * sizeof(T) + 511) / 512 * 512);
  return width > 0 && height > 0 && hipMalloc(&image, size_t(*step) * height) == hipSuccess ? (T *)image : nullptr;
}
template <class T> T *Malloc1(int width, int height, int *step) { return allocate_image<T, 1>(width, height, step); }
template <class T> T *Malloc2(int width, int height, int *step) { return allocate_image<T, 2>(width, height, step); }
template <class T> T *Malloc3(int width, int height, int *step) { return allocate_image<T, 3>(width, height, step); }
template <class T> T *Malloc4(int width, int height, int *step) { return allocate_image<T, 4>(width, height, step); }
template <class T> T *Malloc(size_t length) {
  void *signal = nullptr;
  return hipMalloc(&signal, length * sizeof(T)) == hipSuccess ? (T *)signal : nullptr;
}

}  // namespace npp
}  // namespace hipify

inline void nppiFree(void *image) { (void)hipFree(image); }
inline void nppsFree(void *signal) { (void)hipFree(signal); }
inline hipStream_t nppGetStream() { return hipify::npp::context().hStream; }
inline NppStatus nppSetStream(hipStream_t stream) { return hipify::npp::context().hStream = stream, NPP_SUCCESS; }
inline NppStatus nppGetStreamContext(NppStreamContext *context) { return *context = hipify::npp::context(), NPP_SUCCESS; }
// The release whose arguments the port's functions take.
inline const NppLibraryVersion *nppGetLibVersion() {
  static const NppLibraryVersion version = {12, 4, 0};
  return &version;
}
inline NppStatus nppiEvenLevelsHost_32s(Npp32s *levels, int count, Npp32s lowest, Npp32s highest) {
  if (count < 2) return NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR;
  const int width = (highest - lowest) / (count - 1), wider = (highest - lowest) % (count - 1);
  for (int level = 0; level < count; ++level) levels[level] = lowest + level * width + (level < wider ? level : wider);
  return NPP_SUCCESS;
}
}
#endif
#endif
