/* When two spellings are the same name. Each call appends to a buffer, which says whether memory ran out. */
#ifndef PODIUM_BASE_TEXT_CASE_FOLD_H
#define PODIUM_BASE_TEXT_CASE_FOLD_H

#include "base/buffer.h"

/* In NFC. */
void text_add_composed(Buffer *out, Text text);

/* Trimmed and in NFC: a key as it is shown. */
void text_add_tidy(Buffer *out, Text text);

/* Tidy, without letter case or what cannot be seen, with plain quotes, dashes and widths, and with one space
 * for each run of white space: a key as it is matched. */
void case_fold_key(Buffer *out, Text text);

/* As case_fold_key, with `_` and `-` taken for spaces: a column's name as it is matched. */
void case_fold_name(Buffer *out, Text text);

/* Whether case_fold_key gives the same for both. `scratch` is overwritten. */
bool case_fold_same(Buffer *scratch, Text a, Text b);

#endif
