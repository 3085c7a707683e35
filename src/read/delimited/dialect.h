/* The top of delimited text: its separator, its header and a survey of its first rows. */
#ifndef PODIUM_READ_DELIMITED_DIALECT_H
#define PODIUM_READ_DELIMITED_DIALECT_H

#include "read/delimited/scan.h"
#include "read/table/header.h"
#include "read/table/survey.h"

typedef struct {
  Dialect dialect;
  Header header;
  uint64_t first_line; /* The line after the header. */
  /* What the rows near the top are like. */
  const ColumnSurvey *columns;
  size_t usual_cells;     /* The fewest in a whole row; in one whose last column is blank, if there is any. */
  bool last_may_be_blank; /* There is such a row. */
  bool is_padded;         /* The header has a space after a separator. */
  uint64_t first_short_line; /* Of a row with fewer cells than the header; 0 if there is none. */
} Delimited;

/* Leaves the stream at `first_line`. `separator` is 0 to detect it. */
bool dialect_detect(Delimited *delimited, Survey *survey, Stream *stream, char separator,
                    const SheetRequest *request);

/* Sets `found` to whether a row near the top holds all the wanted names. It takes nothing from the stream. */
bool dialect_sees_header(Stream *stream, const SheetRequest *request, bool *found);

/* "a comma", "a tab"… */
const char *separator_name(char separator);

#endif
