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

/* As a sentence, with its line ends and tabs kept, and an end to its last line. */
void html_add_lines(Buffer *out, Text text);

/* What pages call a contest, as plain text and as HTML. Nothing where the rules have no contests. */
void contest_print_name(Buffer *out, const Standings *standings, size_t contest);
void html_add_contest(Buffer *out, const Standings *standings, size_t contest);

/* What people are told that the entry is called. */
void html_add_entry(Buffer *out, const Standings *standings, uint32_t entry);

/* The attribute that gives an element the colour of a medal, from 1 for gold; "" for any other place. */
static inline const char *html_medal(size_t place) {
  return place == 1   ? " class=\"gold\""
         : place == 2 ? " class=\"silver\""
         : place == 3 ? " class=\"bronze\""
                      : "";
}

/* ---- page.c ---- */

/* All up to the start of the body. `kind` is "Results" or the like, and `styles` are the page's own. */
void page_begin(Buffer *out, Text title, const char *kind, const char *styles);

/* The same under the rules' title, and on to the start of the main content. */
void page_open(Buffer *out, const Standings *standings, const char *kind, const char *styles);

typedef enum {
  FOOT_BARE,                 /* Only what made the page. */
  FOOT_PUBLIC,               /* The inputs' fingerprints, without their names. */
  FOOT_WHOLE,                /* The warnings, the rules, and the fingerprints of all that went in. */
  FOOT_WITHOUT_FINGERPRINTS, /* The same, for a page that has given those. */
} Foot;

void page_close(Buffer *out, const Standings *standings, Foot foot);

#endif
