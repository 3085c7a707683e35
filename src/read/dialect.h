/* The top of delimited text: its separator, its header and a survey of its first rows. */
#ifndef PODIUM_READ_DIALECT_H
#define PODIUM_READ_DIALECT_H

#include "read/header.h"
#include "read/scan.h"
#include "read/survey.h"

typedef struct {
  Dialect dialect;
  Header header;
  uint64_t first_line; /* The line after the header. */
  /* How many cells a row near the top has when its last column is blank; 0 if there is no such row. */
  size_t blank_ended_cells;
} Delimited;

/* Leaves the stream at `first_line`. `separator` is 0 to detect it. */
bool dialect_detect(Delimited *delimited, Survey *survey, Stream *stream, char separator,
                    const SheetRequest *request);

/* Sets `found` to whether a row near the top holds all the wanted names. It takes nothing from the stream. */
bool dialect_sees_header(Stream *stream, const SheetRequest *request, bool *found);

/* "a comma", "a tab"… */
const char *separator_name(char separator);

#endif
