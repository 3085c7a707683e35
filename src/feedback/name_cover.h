/* Covering up the names of judges and of entries, where they stand in a text such as a comment.
 *
 * A name is found word by word, whatever its letter case, accents and punctuation. One of a single word is
 * not found in lower case, unless it is written so itself: "Will" is a judge, and "will" is not. A name with
 * no letter, or of one letter, is never found. A judge is also found by each word of the name that has three
 * letters or more. */
#ifndef PODIUM_FEEDBACK_NAME_COVER_H
#define PODIUM_FEEDBACK_NAME_COVER_H

#include "base/buffer.h"
#include "base/hash_table.h"

typedef struct {
  HashTable starts; /* Each name, and each run of its first words. */
  Buffer key, folded;
  bool failed;
} NameCover;

void name_cover_init(NameCover *cover);
void name_cover_free(NameCover *cover);

void name_cover_add_judge(NameCover *cover, Text name);
void name_cover_add_entry(NameCover *cover, Text name, uint32_t entry);

/* Appends the text with "[a judge]" or "[another entry]" for each name, and says how many there were. The
 * names of the entry `own` stay; it may be NO_INDEX. `out` is NULL where only the number is wanted. */
size_t name_cover_apply(NameCover *cover, Text text, uint32_t own, Buffer *out);

static inline bool name_cover_ok(const NameCover *cover) {
  return !cover->failed && !cover->key.failed && !cover->folded.failed;
}

#endif
