/* Gives each translation unit its own texture or surface reference, as nvcc does. */
#ifndef HIPIFY_LEGACY_PER_UNIT_H
#define HIPIFY_LEGACY_PER_UNIT_H

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__NVCC__)
#define HIPIFY_PER_UNIT
#elif defined(__HIP__)
/* `static` will not do: clang takes such a reference for one that is never bound, and drops the code that reads it.
 * So the reference is external, with the unit's file name in its symbol. */
#define HIPIFY_PER_UNIT __attribute__((abi_tag(__BASE_FILE__)))
#else
/* A host compiler meets the declaration in a shared header, and has no use for it. */
#define HIPIFY_PER_UNIT __attribute__((weak))
#endif

#endif
