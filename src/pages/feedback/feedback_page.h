/* One entry's page of feedback. */
#ifndef PODIUM_PAGES_FEEDBACK_FEEDBACK_PAGE_H
#define PODIUM_PAGES_FEEDBACK_FEEDBACK_PAGE_H

#include "feedback/field.h"
#include "feedback/secrets.h"
#include "pages/honours.h"
#include "write/listing.h"

/* What all the pages draw on. It must not move. */
typedef struct {
  Listing listing; /* As the public page has it. The rest lives in its arena. */
  Honours honours; /* By entry. */
  Secrets secrets;
  Yardsticks field;
} Feedback;

/* The tally must have had `gives_feedback`, kept its rows, and forgotten no entry. Whether it succeeds or
 * not, call feedback_free. */
bool feedback_prepare(Feedback *feedback, const Standings *standings);
void feedback_free(Feedback *feedback);

/* All up to the main content, for these pages and for their index. */
void feedback_open_page(Buffer *out, const Standings *standings, Text heading, const char *kind);

/* Returns how many names were covered up in its comments. A failure shows in the buffer. */
size_t feedback_print_page(Buffer *out, Feedback *feedback, size_t position);

#endif
