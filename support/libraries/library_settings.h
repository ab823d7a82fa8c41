/* Settings of features that ROCm lacks. Shared headers often name them; a call that needs the feature is still an error. */
#ifndef HIPIFY_LIBRARY_SETTINGS_H
#define HIPIFY_LIBRARY_SETTINGS_H

typedef enum { HIPIFY_MANTISSA_CONTROL_DYNAMIC, HIPIFY_MANTISSA_CONTROL_FIXED } hipifyMantissaControl_t;

typedef enum {
  HIPIFY_IRS_REFINE_NOT_SET = 1100,
  HIPIFY_IRS_REFINE_NONE,
  HIPIFY_IRS_REFINE_CLASSICAL,
  HIPIFY_IRS_REFINE_CLASSICAL_GMRES,
  HIPIFY_IRS_REFINE_GMRES,
  HIPIFY_IRS_REFINE_GMRES_GMRES,
  HIPIFY_IRS_REFINE_GMRES_NOPCOND
} hipifyIRSRefinement_t;

/* Percentages for a hint that HIP accepts and ignores. */
typedef enum { hipifyCarveoutDefault = -1, hipifyCarveoutMaxL1 = 0, hipifyCarveoutMaxShared = 100 } hipifyCarveout;

#endif
