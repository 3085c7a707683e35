/* Explaining the entries that have a name: one in each contest, or several where each row is an entry. */
#include "base/text/display.h"
#include "explain/explain.h"
#include "explain/replay.h"
#include "write/json/members.h"

enum { NAMESAKES_COMPARED = 10 };

/* In rising order. */
typedef struct {
  size_t *items;
  size_t count;
} Positions;

typedef struct {
  const Standings *standings;
  const Destination *destination;
  Arena arena;
  Positions ours, theirs;
  Text other;
} Naming;

/* ---- Finding them ---- */

/* Passes unless the name was in the sheet, and `where` left out all its rows. */
static bool check_not_left_out(Naming *naming, Text name, const EntryQuery *sought) {
  const Tally *tally = naming->standings->tally;
  const Evidence *evidence = &tally->named;
  if (!evidence->has_rows || !tally->plan.where) return true;
  size_t count = 0;
  uint32_t *rows = arena_array(&naming->arena, evidence->rows.count, sizeof *rows);
  return rows &&
         entry_query_find(sought, 1, &tally->plan, evidence->keys, evidence->rows.count, rows, &count) &&
         (count == 0 || diagnostics_fail(naming->destination->diagnostics, PODIUM_BAD_REQUEST,
                                         context_location(&tally->context, evidence->rows.lines[rows[0]]),
                                         "%s is not ranked, since `where` leaves out %s", quoted(name).text,
                                         count > 1 ? "this row and all its others" : "its one row"));
}

static bool fail_on_unknown(const Naming *naming, Text name) {
  const Entries *entries = &naming->standings->scores->entries;
  Nearest nearest = {.wanted = name};
  Buffer names[2] = {0}; /* One holds the nearest so far, while the other takes the next. */
  Buffer *next = &names[0];
  for (size_t entry = 0; entry < entries->count; entry++) {
    next->size = 0;
    standings_print_name(naming->standings, (uint32_t)entry, next);
    nearest_offer(&nearest, buffer_text(next));
    if (nearest.best.bytes == next->bytes) next = &names[next == &names[0]];
  }
  Excerpt best = entries->count > 0 ? quoted(nearest.best) : (Excerpt){{0}};
  if (!names[0].failed && !names[1].failed)
    diagnostics_fail(naming->destination->diagnostics, PODIUM_BAD_REQUEST, (Location){0},
                     "there is no entry %s%s%s", quoted(name).text,
                     entries->count > 0 ? "; the nearest is " : "", best.text);
  buffer_free(&names[0]);
  buffer_free(&names[1]);
  return false;
}

static bool find_named(Naming *naming, Text name, Positions *positions) {
  const Standings *standings = naming->standings;
  const Entries *entries = &standings->scores->entries;
  Arena *arena = &naming->arena;
  EntryQuery sought;
  uint32_t *found = arena_array(arena, entries->count, sizeof *found);
  bool *is_named = arena_zeroed(arena, entries->count, sizeof *is_named);
  size_t count = 0;
  if (arena->failed || !entry_query_init(&sought, arena, standings->plan->rules, name) ||
      !entry_query_find(&sought, 1, standings->plan, entries->keys, entries->count, found, &count))
    return false;
  if (count == 0 && standings->displayed.vector.cells &&
      !entry_query_find_among(&sought, standings->displayed.vector.cells, entries->count, found, &count))
    return false;
  if (count == 0) return check_not_left_out(naming, name, &sought) && fail_on_unknown(naming, name);
  for (size_t i = 0; i < count; i++) is_named[found[i]] = true;
  *positions = (Positions){arena_array(arena, count, sizeof(size_t)), 0};
  for (size_t at = 0; positions->items && positions->count < count; at++)
    if (is_named[standings_entry(standings, at)]) positions->items[positions->count++] = at;
  return positions->items;
}

static bool check_kept(const Naming *naming, Text name) {
  for (size_t i = 0; i < naming->ours.count; i++)
    if (!evidence_for(naming->standings, standings_entry(naming->standings, naming->ours.items[i])))
      return diagnostics_fail(
          naming->destination->diagnostics, PODIUM_BAD_REQUEST, (Location){0},
          naming->standings->tally->all.wants_all
              ? "the sheet is too large to find the rows of %s by a displayed name; name the entry as the "
                "sheet does"
              : "the rows of %s were not kept; set the tally's option explain to that name",
          quoted(name).text);
  return true;
}

/* Lists the others that are in the same contest. `next` is the first that is not in an earlier one. */
static size_t choose_others(const Naming *naming, size_t position, size_t *next, size_t *others) {
  const Standings *standings = naming->standings;
  ContestSpan contest =
      standings->ranking
          .contests[entries_contest(&standings->scores->entries, standings_entry(standings, position))];
  const Positions *theirs = &naming->theirs;
  while (*next < theirs->count && theirs->items[*next] < contest.start) ++*next;
  size_t count = 0;
  for (size_t i = *next; i < theirs->count && theirs->items[i] < contest.end && count < NAMESAKES_COMPARED;
       i++)
    if (theirs->items[i] != position) others[count++] = theirs->items[i];
  return count;
}

static bool check_met(const Naming *naming, Text name) {
  size_t others[NAMESAKES_COMPARED];
  for (size_t i = 0, next = 0; i < naming->ours.count; i++)
    if (choose_others(naming, naming->ours.items[i], &next, others) > 0) return true;
  return diagnostics_fail(naming->destination->diagnostics, PODIUM_BAD_REQUEST, (Location){0},
                          "%s and %s are %s, so nothing parts them; name another entry to compare with",
                          quoted(name).text, quoted(naming->other).text,
                          naming->ours.items[0] == naming->theirs.items[0] ? "the same entry"
                                                                           : "in different contests");
}

/* ---- Writing ---- */

static void print_prose(const Naming *naming, const Explanation *explanation, bool lacks_other, Buffer *out) {
  Document document = {0};
  explanation_print_heading(explanation, &document);
  if (lacks_other) {
    buffer_add(&document.draft, naming->other);
    buffer_add_string(&document.draft, " is not in this contest.");
    document_add(&document, BLOCK_PARAGRAPH);
  }
  explanation_print(explanation, &document);
  if (document_ok(&document))
    document_print_text(out, &document, naming->destination);
  else
    buffer_fail(out);
  document_free(&document);
}

/* `json` is NULL for prose, and otherwise `out` is its buffer. */
static bool send_each(const Naming *naming, Json *json, Buffer *out) {
  Arena arena = {0};
  bool ok = true;
  for (size_t i = 0, next = 0; ok && i < naming->ours.count; i++) {
    size_t position = naming->ours.items[i];
    size_t others[NAMESAKES_COMPARED];
    ExplainRequest request = {position, others, choose_others(naming, position, &next, others),
                              json ? MOST_ROWS_IN_JSON : MOST_ROWS_IN_PROSE};
    Explanation explanation;
    arena_reset(&arena);
    ok = explanation_make(&explanation, &arena, naming->standings, request);
    if (!json && i > 0) buffer_add_byte(out, '\n');
    if (ok && json) explanation_print_json(&explanation, json);
    if (ok && !json)
      print_prose(naming, &explanation, naming->theirs.count > 0 && request.other_count == 0, out);
    ok = ok && destination_send_some(naming->destination, out);
  }
  arena_free(&arena);
  return ok;
}

static bool send_json(const Naming *naming) {
  Json json = {0};
  json_begin_report(&json, naming->standings);
  json_section(&json, "explanations");
  bool ok = send_each(naming, &json, &json.out);
  json_end_section(&json);
  json_end_report(&json, &naming->standings->tally->diagnostics);
  ok = ok && destination_send(naming->destination, &json.out);
  json_free(&json);
  return ok;
}

static bool send_prose(const Naming *naming) {
  Buffer out = {0};
  bool ok = send_each(naming, NULL, &out) && destination_send(naming->destination, &out);
  buffer_free(&out);
  return ok;
}

bool explain_named(const Standings *standings, Text name, const Text *other, bool as_json,
                   const Destination *destination) {
  Naming naming = {.standings = standings, .destination = destination, .other = other ? *other : (Text){0}};
  bool ok = find_named(&naming, name, &naming.ours) && check_kept(&naming, name) &&
            (!other || (find_named(&naming, *other, &naming.theirs) && check_met(&naming, name))) &&
            (as_json ? send_json(&naming) : send_prose(&naming));
  arena_free(&naming.arena);
  return ok;
}
