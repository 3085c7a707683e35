/* The options that overrule what is detected. A program sets them, or the rules do with `read`. */
#ifndef PODIUM_READ_OPTIONS_H
#define PODIUM_READ_OPTIONS_H

#include "base/diagnostics.h"
#include "number/read/typed.h"

/* Zeroed, it overrules nothing. */
typedef struct {
  const char *format, *encoding;
  Text *sheets; /* In the order given. */
  size_t sheet_count;
  char separator;
  DecimalMark decimal;
  uint64_t header_row;
  bool no_header;
  bool keeps_last_row;
  unsigned given; /* A bit for each option that sheet_option_set has set. */
  /* These two change no result. They let tests move the cuts and compare the scanners. */
  size_t chunk_bytes;
  bool portable_scanner;
} SheetOptions;

/* As a sheet's name, "*" stands for every sheet that has the rules' columns. */
static inline bool sheet_name_is_all(Text name) { return text_is_word(name, "*"); }

/* Sets from, separator, decimal, encoding, header-row, no-header or keep-last-row, or adds a sheet. Sets
 * `known` to whether it is one of them, and fails if the value is not good. */
bool sheet_option_set(SheetOptions *options, Arena *arena, Diagnostics *diagnostics, const char *option,
                      const char *value, bool *known);

#endif
