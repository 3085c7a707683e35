/* The standings as a page that anyone may read has them. The view shares everything with the standings but
 * the labels: where a label would quote what the rules say of a lookup or of one judge, it has a plain word.
 */
#ifndef PODIUM_WRITE_HTML_PUBLIC_VIEW_H
#define PODIUM_WRITE_HTML_PUBLIC_VIEW_H

#include "rank/standings.h"

/* It must not move. */
typedef struct {
  Standings standings;
  Plan plan;
  bool *hides_values; /* For each criterion: a note would give private values that no column has. */
  Text *conditions;   /* For each exclusion: the reason that it gives where it has no `as` text. */
} PublicView;

bool public_view_make(PublicView *view, Arena *arena, const Standings *standings);

/* An excluded entry's `as` text, or else just "excluded". */
Text public_view_exclusion(const PublicView *view, uint32_t entry);

#endif
