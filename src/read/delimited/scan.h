/* Finds where the fields of delimited text end, 64 bytes at a time.
 *
 * A quote opens only at the start of a field, after any spaces, so the one in `12" pizza` is ordinary. A line
 * ends at LF, or at a CR that no LF follows; the CR of a CRLF is white space at the end of the last field. */
#ifndef PODIUM_READ_DELIMITED_SCAN_H
#define PODIUM_READ_DELIMITED_SCAN_H

#include "base/platform/processor.h"
#include "base/text/text.h"

typedef struct {
  char separator;
  bool portable; /* Leaves the processor's vector instructions unused. The results are the same. */
  bool narrow;   /* Likewise for those that are wider than AVX2. */
} Dialect;

#ifdef WITH_AVX512
static inline bool dialect_uses_avx512(Dialect dialect) {
  return !dialect.portable && !dialect.narrow && has_avx512();
}
#endif

/* A tab, a space or ASCII punctuation other than the quote. */
static inline bool separator_is_allowed(char c) {
  bool is_letter = ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
  return c == '\t' || (c >= ' ' && c <= '~' && c != '"' && !is_letter && !ascii_is_digit(c));
}

/* Rising offsets into the text. After a scan, the item at `count` is UINT32_MAX, and 64 more may be read. */
typedef struct {
  uint32_t *at;
  size_t count, capacity;
} Offsets;

/* A zeroed Scan is ready, and one may be used again. */
typedef struct {
  Offsets ends;   /* Field n lies between items n and n + 1; item 0 is the offset -1. */
  Offsets breaks; /* Line ends inside quotes. */
  Offsets broken; /* For each of those, the number of its field. */
  Offsets strays; /* Opening quotes that took in a separator or a line end, and did not close their field. */
  size_t row_count;
  bool left_open; /* The last stray quote never closed. */
  bool is_ascii, has_returns;
  bool is_bare; /* No field begins or ends in a quote or in white space, other than the CR of a CRLF. */
} Scan;

/* The text begins a row, ends in a line end, is shorter than 4 GiB and has MEMORY_PADDING after it. */
bool scan_fields(Scan *scan, Text text, Dialect dialect);

/* The length of the whole rows at the start of a padded text that begins a row and may go on. */
size_t scan_whole_rows(Text text, Dialect dialect);

void scan_free(Scan *scan);

#endif
