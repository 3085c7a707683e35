/* When two keys that differ may yet have been meant as one. Keys come here as case_fold_key leaves them. */
#ifndef PODIUM_BASE_TEXT_NEAR_KEYS_H
#define PODIUM_BASE_TEXT_NEAR_KEYS_H

#include "base/buffer.h"

/* The letter under its accents. Any other character stays as it is. */
uint32_t without_accent(uint32_t character);

/* Appends the key without a last `.` or `*`, without the `.0` of a whole number, and without leading zeros if
 * it has just one number. */
void key_strip_padding(Buffer *out, Text key);

/* Likewise, and without accents, spacing, punctuation or a leading "the". What parts two digits stays. */
void key_strip_all(Buffer *out, Text key);

/* Whether one edit turns one into the other, within a word that has five letters or more and no digit. An
 * edit adds, drops or changes a letter, or swaps two neighbours. */
bool keys_differ_by_slip(Text a, Text b);

#endif
