/* A failed check prints its text and the program goes on, so one run shows every failure. */
#include <stdio.h>

#define CHECK(condition) ((condition) ? (void)0 : (void)printf("%s:%d: %s\n", __FILE__, __LINE__, #condition))
