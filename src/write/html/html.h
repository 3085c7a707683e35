/* The pieces that every web page is made of. */
#ifndef PODIUM_WRITE_HTML_HTML_H
#define PODIUM_WRITE_HTML_HTML_H

#include "write/document.h"

/* Users' text, fit for an element or an attribute in double quotes. Control characters are made visible. */
void html_add(Buffer *out, Text text);

/* A name, which runs in its own direction and leaves its neighbours in theirs. */
void html_add_name(Buffer *out, Text name);

/* An English sentence, which may hold names that run right to left. */
void html_add_prose(Buffer *out, Text text);

/* The characters of a figure from its decimal point on; 0 for any other cell. */
size_t html_decimals(DocumentCell cell);

/* The content of a table's cell, in a column whose figures have at most that many. */
void html_add_cell(Buffer *out, DocumentCell cell, size_t decimals);

/* ---- page.c ---- */

/* All up to the start of the main content. `kind` is "Results" or the like. */
void page_open(Buffer *out, const Standings *standings, const char *kind);

typedef enum {
  FOOT_PUBLIC,               /* The inputs' fingerprints, without their names. */
  FOOT_WHOLE,                /* The warnings, the rules, and the fingerprints of all that went in. */
  FOOT_WITHOUT_FINGERPRINTS, /* The same, for a page that has given those. */
} Foot;

void page_close(Buffer *out, const Standings *standings, Foot foot);

#endif
