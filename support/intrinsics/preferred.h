// Lets a function of the project's win over one that HIP has with the same parameters and CUDA has not.
// Among overloads that fit equally well, clang takes the one that has an enable_if attribute.
#ifndef HIPIFY_PREFERRED_H
#define HIPIFY_PREFERRED_H

#if defined(__clang__) && !defined(__CUDACC__)
#define HIPIFY_PREFERRED __attribute__((enable_if(true, "")))
#else
#define HIPIFY_PREFERRED
#endif

#endif
