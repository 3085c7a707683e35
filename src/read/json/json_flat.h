/* The usual line of a log: one object whose values are all plain, with no escape in any string. Such a line
 * is taken apart here, which halves the time that a log takes. Every other line, good or bad, is yajl's. */
#ifndef PODIUM_READ_JSON_JSON_FLAT_H
#define PODIUM_READ_JSON_JSON_FLAT_H

#include "base/cell.h"

enum { MOST_FLAT_MEMBERS = 128 };

typedef struct {
  Text key;
  Text value; /* Trimmed, and empty for null. */
  CellKind kind;
} FlatMember;

typedef struct {
  size_t start, end; /* Of the object, with its braces. */
  size_t size;       /* Of the line, with its end. */
  size_t count;
  FlatMember members[MOST_FLAT_MEMBERS];
} FlatLine;

/* Whether the text begins with such a line, in good UTF-8. It must be padded, as a cell is. */
bool flat_line_parse(Text text, FlatLine *line);

#endif
