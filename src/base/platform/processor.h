/* Vector instructions that are chosen at run time. Where WITH_AVX2 is not defined, there are none. */
#ifndef PODIUM_BASE_PLATFORM_PROCESSOR_H
#define PODIUM_BASE_PLATFORM_PROCESSOR_H

#include <stdbool.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

#ifdef __x86_64__
/* Marks a function that may be called only where has_avx2 is true. */
#define WITH_AVX2 __attribute__((target("avx2,bmi,popcnt")))

static inline bool has_avx2(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
}
#endif

#endif
