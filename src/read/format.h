/* The formats that can be read, and how each is told by its content. */
#ifndef PODIUM_READ_FORMAT_H
#define PODIUM_READ_FORMAT_H

#include "read/records.h"

enum { FORMAT_SNIFFED_BYTES = 4096 };

typedef struct {
  const char *name;               /* As the option `from` has it. */
  bool (*recognises)(Text start); /* NULL for one that is never told by its content. */
  Records *(*open)(Stream *stream, const SheetRequest *request); /* NULL for delimited text and workbooks. */
  bool is_text;
  char separator; /* 0 to detect it. */
} InputFormat;

/* NULL where there is none. */
const InputFormat *format_named(const char *name);

/* Among the text formats, or among the others. NULL where there is none. */
const InputFormat *format_recognise(Text start, bool is_text);

/* "csv, tsv, …" */
void format_print_names(Buffer *out);

/* Fails where the bytes begin a kind of file that is known and cannot be read. */
bool format_check_signature(Text start, const Input *input, Diagnostics *diagnostics);

/* Fails where decoded text is plainly not text. */
bool format_check_text(Text start, const Input *input, Diagnostics *diagnostics);

#endif
