/* ThreadSanitizer is slow, and has nothing to find in work that stays on one thread. */
#ifndef PODIUM_TESTS_ONE_THREAD_H
#define PODIUM_TESTS_ONE_THREAD_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* Ends the test there, and lets it go on in any other build. */
static inline void skip_under_thread_sanitizer(void) {
#ifdef __SANITIZE_THREAD__
  skip();
#endif
}

#endif
