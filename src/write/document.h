/* Prose and small tables, kept apart from how they look, so that a terminal and a web page say the same. All
 * text is users' text: it is escaped when it is rendered, and not before. A zeroed Document is empty and
 * ready. It remembers a failed addition, so its maker checks once. */
#ifndef PODIUM_WRITE_DOCUMENT_H
#define PODIUM_WRITE_DOCUMENT_H

#include "write/writer.h"

typedef enum { BLOCK_HEADING, BLOCK_SUBHEADING, BLOCK_PARAGRAPH, BLOCK_ITEM, BLOCK_TABLE } BlockKind;

typedef enum {
  STYLE_PLAIN,
  STYLE_FIGURE, /* A number or a time: its decimal point lines up with the others in its column. */
  STYLE_NOTE,   /* A remark, which is set less strongly and may wrap. */
  STYLE_SERIES, /* Numbers with spaces between, whose last ones may be left out to save room. */
} CellStyle;

typedef struct {
  Text text;
  CellStyle style;
} DocumentCell;

typedef struct {
  BlockKind kind;
  Text text;           /* Of all but a table. */
  size_t column_count; /* A table's. Its first row is the headings. */
  DocumentCell *cells;
  size_t cell_count;
} Block;

typedef struct {
  Arena arena;
  Block *blocks;
  size_t block_count;
  Buffer draft; /* The text of the next block or cell. */
} Document;

/* Makes a block of what is in `draft`, and empties that. */
void document_add(Document *document, BlockKind kind);

/* Begins a table, which takes the cells that follow, row by row. */
void document_add_table(Document *document, size_t column_count);

/* Makes a cell of what is in `draft`, and empties that. */
void document_add_cell(Document *document, CellStyle style);

static inline bool document_ok(const Document *document) {
  return !document->arena.failed && !document->draft.failed;
}
void document_free(Document *document);

/* "1 mark", or "3 marks". */
void say_count(Buffer *out, size_t count, const char *noun);

/* document_text.c: for a terminal, wrapped to the destination's width. */
void document_print_text(Buffer *out, const Document *document, const Destination *destination);

/* document_html.c: a fragment whose BLOCK_HEADING is <hN> for N = `level`. */
void document_print_html(Buffer *out, const Document *document, int level);

#endif
