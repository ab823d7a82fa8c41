// The C library's functions that C++ overloads for float.

export const CLASSIFYING = ["isnan", "isinf", "isfinite", "isnormal", "signbit", "fpclassify"];

export const OVERLOADED = (
  "sqrt cbrt hypot pow exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh " +
  "asinh acosh atanh erf erfc tgamma lgamma fabs floor ceil round trunc rint fmod fmin fmax fma copysign ldexp frexp"
).split(" ");
