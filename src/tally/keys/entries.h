/* Who takes part, and in which contests. */
#ifndef PODIUM_TALLY_KEYS_ENTRIES_H
#define PODIUM_TALLY_KEYS_ENTRIES_H

#include "tally/keys/spellings.h"

/* Entries come in no set order: where one matters, it is that of `rows`. Contests are numbered as they first
 * appear, and may have no entries. */
typedef struct {
  size_t count, contest_count;
  Cell *
      *keys; /* For each PlanKey. A contest's keys have a cell for each contest, unless `contest` is NULL. */
  uint32_t *contest; /* NULL where there is only one. */
  uint64_t *rows; /* Where each is first named. Both are NULL where nothing needs them: see each_row_new. */
  Line *lines;
} Entries;

/* The row numbers of entries that only a roster names begin here. */
#define ROSTER_ROWS ((uint64_t)1 << 48)

static inline uint32_t entries_contest(const Entries *entries, size_t entry) {
  return entries->contest ? entries->contest[entry] : 0;
}

/* The entry's name, with spaces between its parts where it has several. */
void entries_print_name(const Plan *plan, const Entries *entries, size_t entry, Buffer *out);
void entries_print_contest(const Plan *plan, const Entries *entries, size_t contest, Buffer *out);

/* The condition that holds for this entry alone, such as `division = "East" and team = "Ash"`. */
void entries_print_condition(const Plan *plan, const Entries *entries, size_t entry, Buffer *out);

/* Some of the entries, with the contests as they are. */
bool entries_pick(Arena *arena, const Plan *plan, const Entries *entries, const uint32_t *picked,
                  size_t count, Entries *result);

/* Each time that an entry is named. One whose entry parts are all blank names only its contest. */
typedef struct {
  size_t count;
  Cell **parts; /* For each PlanKey. */
  uint64_t *rows;
  Line *lines;
  uint64_t *apart; /* Key rows that differ here are different entries. May be NULL. */
} KeyRows;

/* Some of the key rows, with their first `part_count` parts. A failure shows in the arena. */
KeyRows key_rows_gather(Arena *arena, const KeyRows *key_rows, size_t part_count, const uint32_t *picked,
                        size_t count);

/* Sets `contest`, `contest_count` and the contests' `keys`, as if each key row were an entry. */
bool entries_find_contests(WarningLog *log, Arena *arena, const KeyRows *key_rows, Entries *entries);

/* Makes an entry of each different name. `grouping` gives each key row's entry, or NO_INDEX, and each entry's
 * first key row. `spellings_differ` says that no two key rows are spelled alike. If each is then an entry,
 * the grouping's arrays are NULL. */
bool entries_from_key_rows(WarningLog *log, Arena *arena, const KeyRows *key_rows, bool spellings_differ,
                           Entries *entries, Grouping *grouping);

#endif
