/* One entry's marks and comments, as the entrant may see them. */
#ifndef PODIUM_FEEDBACK_SCORECARD_H
#define PODIUM_FEEDBACK_SCORECARD_H

#include "feedback/secrets.h"
#include "write/document.h"

typedef struct {
  size_t judge; /* From 1; 0 where the judges are not known. */
  Text heading; /* Empty unless it is needed, and is safe. */
  Text text;
  Line line;
} Comment;

typedef struct {
  Document working; /* How the entry's values were reached. */
  Comment *comments;
  size_t comment_count;
  bool numbers_judges;
  size_t covered_names; /* In the comments. */
} Scorecard;

/* It lives in the arena, but for its document, which the caller frees whether this succeeds or not. */
bool scorecard_make(Scorecard *card, Arena *arena, const Standings *standings, Secrets *secrets,
                    uint32_t entry);

#endif
