/* Vector instructions that are chosen at run time. Where their marks are not defined, there are none. */
#ifndef PODIUM_BASE_PLATFORM_PROCESSOR_H
#define PODIUM_BASE_PLATFORM_PROCESSOR_H

#include <stdbool.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

#ifdef __x86_64__
/* Marks a function that may be called only where has_avx2 is true. */
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline bool has_avx2(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("popcnt");
}

/* Likewise. Asking for VBMI2 also leaves out the early processors, whose clocks fall under these vectors. */
#define WITH_AVX512 __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi2")))

static inline bool has_avx512(void) {
  return has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512vbmi2");
}
#endif

#endif
