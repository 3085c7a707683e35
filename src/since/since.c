#include "since/since.h"

#include "base/text/display.h"
#include "since/altered_names.h"

/* What the earlier file has of one of today's contests. */
typedef struct {
  size_t count, last_count; /* Of its rows, and of those that share its last place. */
  uint32_t last_half_place;
  bool has_unplaced, goes_on;
} EarlierContest;

/* The contests of both sides are numbered together, by the columns in which they have a value in common. */
typedef struct {
  Earlier earlier;
  const Standings *standings;
  uint32_t *contest_of_row, *contest_of_entry;
  size_t contest_count;
  bool is_other_contest;       /* In some column, the file's one value is not among today's. */
  uint32_t *entry_of, *row_of; /* Each row's entry and each entry's row, or NO_INDEX. */
} Comparison;

static Keys keys_of(const Comparison *comparison, Cell *const *parts, size_t part_count, size_t count) {
  return (Keys){count, parts, part_count, .exact = comparison->standings->plan->rules->names_exact};
}

/* Last week's table serves for this week's, but of several other weeks none is the obvious one. */
static bool check_one_other_contest(Comparison *comparison, size_t key) {
  Earlier *earlier = &comparison->earlier;
  Grouping values;
  return keys_group(&earlier->arena, keys_of(comparison, &earlier->keys[key], 1, earlier->count), NULL,
                    &values) &&
         (values.count == 1 ||
          earlier_refuse(
              earlier, 0,
              "this has %zu values of %s, and none is among today's; keep only the rows of the one "
              "to compare with",
              values.count, quoted(comparison->standings->plan->keys[key].label).text));
}

static bool match_contests(Comparison *comparison) {
  Earlier *earlier = &comparison->earlier;
  const Entries *entries = &comparison->standings->scores->entries;
  size_t key_count = comparison->standings->plan->contest_key_count;
  Cell **ours = arena_array(&earlier->arena, key_count, sizeof(Cell *));
  Cell **theirs = arena_array(&earlier->arena, key_count, sizeof(Cell *));
  uint32_t *ids = arena_array(&earlier->arena, entries->contest_count, sizeof *ids);
  if (earlier->arena.failed) return false;
  size_t shared = 0;
  for (size_t key = 0; key < key_count; key++) {
    bool is_shared = false;
    if (!names_restore(earlier->keys[key], earlier->count,
                       keys_of(comparison, &entries->keys[key], 1, entries->contest_count), &is_shared) ||
        (!is_shared && !check_one_other_contest(comparison, key)))
      return false;
    ours[shared] = entries->keys[key];
    theirs[shared] = earlier->keys[key];
    shared += is_shared;
  }
  comparison->is_other_contest = shared < key_count;
  HashTable contests;
  hash_table_init(&contests, 0);
  bool ok =
      keys_add(&contests, keys_of(comparison, ours, shared, entries->contest_count), ids) &&
      keys_add(&contests, keys_of(comparison, theirs, shared, earlier->count), comparison->contest_of_row);
  comparison->contest_count = contests.count;
  hash_table_free(&contests);
  for (size_t entry = 0; ok && entry < entries->count; entry++)
    comparison->contest_of_entry[entry] = ids[entries_contest(entries, entry)];
  return ok;
}

static bool refuse_namesakes(const Comparison *comparison, size_t row, const char *where) {
  const Earlier *earlier = &comparison->earlier;
  const Plan *plan = comparison->standings->plan;
  Buffer name = {0};
  keys_print(earlier->keys + plan->contest_key_count, plan->key_count - plan->contest_key_count, row, &name);
  if (!name.failed)
    (void)earlier_refuse(earlier, earlier->rows[row].line,
                         "%s stands twice in %s standings, so its move cannot be told; give standings whose "
                         "`entry` columns tell all entries apart",
                         quoted(buffer_text(&name)).text, where);
  buffer_free(&name);
  return false;
}

/* Fills in `row_of`. Keys are numbered as they first come, so a row's is its own number unless it repeats. */
static bool find_rows(Comparison *comparison) {
  Earlier *earlier = &comparison->earlier;
  const Entries *entries = &comparison->standings->scores->entries;
  size_t first = comparison->standings->plan->contest_key_count;
  size_t parts = comparison->standings->plan->key_count - first;
  for (size_t key = first; key < first + parts; key++)
    if (!names_restore(earlier->keys[key], earlier->count,
                       keys_of(comparison, &entries->keys[key], 1, entries->count), &(bool){false}))
      return false;
  Keys theirs = keys_of(comparison, earlier->keys + first, parts, earlier->count);
  Keys ours = keys_of(comparison, entries->keys + first, parts, entries->count);
  theirs.within = comparison->contest_of_row;
  ours.within = comparison->contest_of_entry;
  HashTable rows;
  hash_table_init(&rows, 0);
  uint32_t *ids = arena_array(&earlier->arena, earlier->count, sizeof *ids);
  bool ok = ids && keys_add(&rows, theirs, ids) && keys_find(&rows, ours, comparison->row_of);
  hash_table_free(&rows);
  for (size_t row = 0; ok && row < earlier->count; row++)
    ok = ids[row] == row || refuse_namesakes(comparison, row, "these");
  return ok;
}

/* Fills in `entry_of`. Several of today's contests may share a row, but two entries of one contest may not.
 */
static bool find_entries(Comparison *comparison) {
  const Earlier *earlier = &comparison->earlier;
  const Standings *standings = comparison->standings;
  const Entries *entries = &standings->scores->entries;
  size_t matches = 0;
  for (size_t row = 0; row < earlier->count; row++) comparison->entry_of[row] = NO_INDEX;
  for (size_t position = 0; position < entries->count; position++) {
    uint32_t entry = standings_entry(standings, position);
    uint32_t row = comparison->row_of[entry];
    if (row == NO_INDEX) continue;
    uint32_t other = comparison->entry_of[row];
    if (other != NO_INDEX && entries_contest(entries, other) == entries_contest(entries, entry))
      return refuse_namesakes(comparison, row, "today's");
    comparison->entry_of[row] = entry;
    matches += other == NO_INDEX;
  }
  if (!names_check_not_garbled(earlier, comparison->entry_of, standings, comparison->row_of)) return false;
  /* Another week has much the same entries. Another division has only the few that were promoted. */
  if (matches > (comparison->is_other_contest ? (earlier->count - 1) / 2 : 0)) return true;
  return earlier_refuse(earlier, 0, "%s among today's; give earlier standings of the same contest",
                        matches == 0 ? "none of these entries is"
                                     : "neither this contest nor most of its entries are");
}

static void count_row(EarlierContest *contest, const EarlierRow *row) {
  contest->count++;
  contest->has_unplaced |= row->half_place == 0;
  if (row->half_place < contest->last_half_place) return;
  if (row->half_place > contest->last_half_place)
    *contest = (EarlierContest){contest->count, 0, row->half_place, contest->has_unplaced, false};
  contest->last_count++;
  contest->goes_on |= row->leads_another;
}

/* A file does not say that `top` cut it. Its last `decided_by` shows it. Failing that, it is taken to be cut
 * where it ends just as today's `top` would end it, or is less than half as long as today's placed entries.
 */
static bool may_be_cut(const Comparison *comparison, const EarlierContest *contests, size_t entry) {
  const Standings *standings = comparison->standings;
  const EarlierContest *contest = &contests[comparison->contest_of_entry[entry]];
  if (contest->count == 0 || contest->has_unplaced) return false;
  if (comparison->earlier.has_deciders) return contest->goes_on;
  uint64_t top = standings->plan->rules->top;
  ContestSpan today = standings->ranking.contests[entries_contest(&standings->scores->entries, entry)];
  return (contest->count >= top && contest->count - contest->last_count < top) ||
         2 * contest->count < today.placed_end - today.start;
}

static bool give_places(Comparison *comparison, uint32_t *places) {
  Earlier *earlier = &comparison->earlier;
  EarlierContest *contests = arena_zeroed(&earlier->arena, comparison->contest_count, sizeof *contests);
  if (!contests) return false;
  for (size_t row = 0; row < earlier->count; row++)
    count_row(&contests[comparison->contest_of_row[row]], &earlier->rows[row]);
  for (size_t entry = 0; entry < comparison->standings->scores->entries.count; entry++) {
    uint32_t row = comparison->row_of[entry];
    if (row != NO_INDEX)
      places[entry] = earlier->rows[row].half_place;
    else
      places[entry] = may_be_cut(comparison, contests, entry) ? EARLIER_CUT_OFF : EARLIER_ABSENT;
  }
  return true;
}

static bool compare(Comparison *comparison, uint32_t *places) {
  Arena *arena = &comparison->earlier.arena;
  size_t row_count = comparison->earlier.count;
  size_t entry_count = comparison->standings->scores->entries.count;
  comparison->contest_of_row = arena_array(arena, row_count, sizeof(uint32_t));
  comparison->entry_of = arena_array(arena, row_count, sizeof(uint32_t));
  comparison->contest_of_entry = arena_array(arena, entry_count, sizeof(uint32_t));
  comparison->row_of = arena_array(arena, entry_count, sizeof(uint32_t));
  return !arena->failed && match_contests(comparison) && find_rows(comparison) && find_entries(comparison) &&
         give_places(comparison, places);
}

/* The spreadsheet that saved the score sheets in some old encoding will have saved this file in it too. */
static bool read_earlier(Earlier *earlier, const Tally *tally, Source source, const char *name) {
  bool ok = earlier_read(earlier, &tally->plan, source, name);
  const char *encoding = tally->options.sheet.encoding;
  if (!earlier->encoding_is_guessed || !encoding || source.fd >= 0 ||
      text_is_word((Text){encoding, size_min(strlen(encoding), strlen("utf"))}, "utf"))
    return ok;
  diagnostics_drop_failure(earlier->diagnostics);
  arena_free(&earlier->arena);
  *earlier = (Earlier){.diagnostics = earlier->diagnostics, .encoding = encoding};
  return earlier_read(earlier, &tally->plan, source, name);
}

bool since_compare(Standings *standings, Tally *tally, Source source, const char *name) {
  Comparison comparison = {.earlier.diagnostics = &tally->diagnostics, .standings = standings};
  uint32_t *places = arena_array(&tally->arena, standings->scores->entries.count, sizeof *places);
  bool ok = places && read_earlier(&comparison.earlier, tally, source, name) && compare(&comparison, places);
  standings->earlier_places = places;
  /* A refusal points to the name of the file's tab. */
  if (!ok) arena_adopt(&tally->arena, &comparison.earlier.arena);
  arena_free(&comparison.earlier.arena);
  return ok;
}
