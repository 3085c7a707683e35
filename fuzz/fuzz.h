/* What the fuzz targets share. A target aborts where a promise is broken. */
#ifndef PODIUM_FUZZ_H
#define PODIUM_FUZZ_H

#include "base/buffer.h"
#include "podium.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT(readability-identifier-naming) */

_Noreturn void fuzz_fail(const char *promise);

static inline void fuzz_require(bool holds, const char *promise) {
  if (!holds) fuzz_fail(promise);
}

/* Compiles the rules and, if they are good, ranks the sheet and writes the standings. `table` is the file of
 * every lookup. Bad input must be refused with a message, and all that is written must be UTF-8. */
void fuzz_rank(Text rules, Text sheet, Text table);

/* The same for any input, which it frees. */
void fuzz_rank_input(Text rules, podium_input *input, Text table);

/* Rules for a sheet with the columns name and score, which read a score as a number, a date and text. */
extern const char FUZZ_RULES[];

#endif
