/* How the headers that serve both C and C++ define functions and state without a source file of their own. */
#ifndef HIPIFY_HOST_LINKAGE_H
#define HIPIFY_HOST_LINKAGE_H

#define HIPIFY_HOST_FUNCTION static __inline__ __attribute__((unused))

/* Every unit defines the variable and the linker keeps one. Use it inside extern "C", so that C and C++ agree. */
#define HIPIFY_ONE_PER_PROGRAM __attribute__((weak, visibility("default")))

#endif
