/* `once`, where rows are folded and forgotten. Each thread notes of each row its line and two numbers: those
 * of its entry and of its key, as they are spelled. Repeats are sought at the end, when it is known which
 * spellings are one. */
#ifndef PODIUM_TALLY_FOLD_ONCE_LOG_H
#define PODIUM_TALLY_FOLD_ONCE_LOG_H

#include "tally/evaluate/frame.h"

typedef struct ThreadOnce ThreadOnce;

/* Where the rules have no `once` it has no threads, and every call does nothing. */
typedef struct {
  ThreadOnce *threads;
  size_t thread_count;
} OnceLog;

/* Whether it succeeds or not, call once_log_free. */
bool once_log_init(OnceLog *once, const TallyContext *context);
void once_log_free(OnceLog *once);

/* `entries` has each row's record in the thread's table of entries. Called from several threads at once, each
 * with its own `thread`. */
bool once_log_add(OnceLog *once, size_t thread, Frame *frame, const uint32_t *entries);

/* Follows the merge of that table into the first, in which its records became `entries`. */
bool once_log_merge(OnceLog *once, size_t thread, const uint32_t *entries);

/* Reports each repeat, and gives the frame its `once_keys`. `spellings` lists the records of the first table,
 * and `entry_of_spelling` has their entries, or is NULL where each is one. */
bool once_log_finish(OnceLog *once, Frame *frame, const KeyRows *spellings, const uint32_t *entry_of_spelling,
                     bool *has_repeats);

#endif
