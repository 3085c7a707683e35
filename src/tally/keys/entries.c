#include "tally/keys/entries.h"

#include "column/vector.h"
#include "rules/syntax/quoting.h"
#include "tally/keys/raw_keys.h"

void entries_print_name(const Plan *plan, const Entries *entries, size_t entry, Buffer *out) {
  keys_print(entries->keys + plan->contest_key_count, plan->key_count - plan->contest_key_count, entry, out);
}

void entries_print_contest(const Plan *plan, const Entries *entries, size_t contest, Buffer *out) {
  keys_print(entries->keys, plan->contest_key_count, contest, out);
}

void entries_print_condition(const Plan *plan, const Entries *entries, size_t entry, Buffer *out) {
  for (size_t k = 0; k < plan->key_count; k++) {
    if (k > 0) buffer_add_string(out, " and ");
    plan_print_key(plan, k, out);
    buffer_add_string(out, " = ");
    quote_text(
        out,
        cell_text(entries->keys[k][k < plan->contest_key_count && entries->contest ? entries->contest[entry]
                                                                                   : entry]));
  }
}

bool entries_pick(Arena *arena, const Plan *plan, const Entries *entries, const uint32_t *picked,
                  size_t count, Entries *result) {
  const Entries from = *entries;
  *result = (Entries){count,
                      from.contest_count,
                      arena_copy(arena, from.keys, plan->key_count, sizeof(Cell *)),
                      array_gather(arena, from.contest, sizeof(uint32_t), picked, count),
                      array_gather(arena, from.rows, sizeof(uint64_t), picked, count),
                      array_gather(arena, from.lines, sizeof(Line), picked, count)};
  for (size_t k = from.contest ? plan->contest_key_count : 0; result->keys && k < plan->key_count; k++)
    result->keys[k] = array_gather(arena, from.keys[k], sizeof(Cell), picked, count);
  return !arena->failed;
}

KeyRows key_rows_gather(Arena *arena, const KeyRows *key_rows, size_t part_count, const uint32_t *picked,
                        size_t count) {
  KeyRows result = {count, arena_array(arena, part_count, sizeof(Cell *)),
                    array_gather(arena, key_rows->rows, sizeof(uint64_t), picked, count),
                    array_gather(arena, key_rows->lines, sizeof(Line), picked, count),
                    array_gather(arena, key_rows->apart, sizeof(uint64_t), picked, count)};
  for (size_t p = 0; result.parts && p < part_count; p++)
    result.parts[p] = array_gather(arena, key_rows->parts[p], sizeof(Cell), picked, count);
  return result;
}

/* Numbers the groups by their first rows. */
static bool put_in_input_order(Arena *arena, Grouping *grouping, const uint64_t *rows, size_t count) {
  const uint64_t *first_rows = array_gather(arena, rows, sizeof *rows, grouping->first, grouping->count);
  uint32_t *renumbered = arena_array(arena, grouping->count, sizeof *renumbered);
  Ordering ordering;
  if (arena->failed || !ordering_init(&ordering, grouping->count, 1)) return false;
  SortKey key = sort_key_of_words(first_rows, UINT64_MAX, 0);
  bool ok = ordering_refine(&ordering, &key, 1);
  for (size_t i = 0; i < grouping->count; i++) renumbered[ordering.order[i]] = (uint32_t)i;
  for (size_t i = 0; i < count; i++) grouping->of[i] = renumbered[grouping->of[i]];
  grouping->first = array_gather(arena, grouping->first, sizeof(uint32_t), ordering.order, grouping->count);
  ordering_free(&ordering);
  return ok && grouping->first;
}

/* A shard cannot tell which spelling of a contest came first, so it keeps them all. */
static bool note_contests(WarningLog *log, Arena *arena, const KeyRows *key_rows, const Grouping *spellings,
                          Keys keys, const Grouping *contests) {
  KeyRows firsts = key_rows_gather(arena, key_rows, keys.part_count, spellings->first, spellings->count);
  if (arena->failed) return false;
  if (context_is_shard(log->context)) return raw_keys_offer(&log->contests, arena, &firsts, keys.part_count);
  keys_note_spellings(log, keys, contests, firsts.lines);
  return true;
}

static bool find_contests(WarningLog *log, Arena *arena, const KeyRows *key_rows, Entries *entries,
                          bool *has_variants) {
  const Plan *plan = log->context->plan;
  *entries = (Entries){key_rows->count,
                       1,
                       arena_copy(arena, key_rows->parts, plan->key_count, sizeof(Cell *)),
                       NULL,
                       key_rows->rows,
                       key_rows->lines};
  if (!entries->keys || plan->contest_key_count == 0) return entries->keys;
  Keys keys = {key_rows->count, key_rows->parts, plan->contest_key_count, .exact = plan->rules->names_exact};
  /* Each contest is named many times, in few spellings. */
  Grouping spellings;
  Grouping contests;
  Cell **parts = arena_array(arena, keys.part_count, sizeof(Cell *));
  if (!parts || !keys_group_spellings(arena, keys, key_rows->rows, log->context->threads, &spellings) ||
      !put_in_input_order(arena, &spellings, key_rows->rows, key_rows->count))
    return false;
  for (size_t k = 0; k < keys.part_count; k++)
    parts[k] = array_gather(arena, key_rows->parts[k], sizeof(Cell), spellings.first, spellings.count);
  keys.parts = parts;
  keys.count = spellings.count;
  if (arena->failed || !keys_group(arena, keys, NULL, &contests)) return false;
  if (!note_contests(log, arena, key_rows, &spellings, keys, &contests)) return false;
  *has_variants = contests.count < spellings.count;
  for (size_t i = 0; *has_variants && i < key_rows->count; i++)
    spellings.of[i] = contests.of[spellings.of[i]];
  entries->contest = spellings.of;
  entries->contest_count = contests.count;
  for (size_t k = 0; k < keys.part_count; k++) {
    entries->keys[k] = array_gather(arena, parts[k], sizeof(Cell), contests.first, contests.count);
    if (arena->failed || !keys_tidy(arena, entries->keys[k], contests.count)) return false;
  }
  return true;
}

bool entries_find_contests(WarningLog *log, Arena *arena, const KeyRows *key_rows, Entries *entries) {
  return find_contests(log, arena, key_rows, entries, &(bool){false});
}

static bool drop_nameless(Arena *arena, Keys keys, Grouping *grouping) {
  uint32_t *renumbered = arena_array(arena, grouping->count, sizeof *renumbered);
  if (!renumbered) return false;
  size_t kept = 0;
  for (size_t group = 0; group < grouping->count; group++) {
    bool is_nameless = keys_blank_at(keys.parts, keys.part_count, grouping->first[group]);
    renumbered[group] = is_nameless ? NO_INDEX : (uint32_t)kept;
    if (!is_nameless) grouping->first[kept++] = grouping->first[group];
  }
  for (size_t i = 0; kept < grouping->count && i < keys.count; i++)
    grouping->of[i] = renumbered[grouping->of[i]];
  grouping->count = kept;
  return true;
}

static bool all_named(Keys keys) {
  for (size_t i = 0; i < keys.count; i++)
    if (keys_blank_at(keys.parts, keys.part_count, i)) return false;
  return true;
}

/* An entry is printed, and drawn by lot, as the roster spells it. */
static bool take_rosters_spellings(WarningLog *log, Arena *arena, Entries *entries) {
  const Plan *plan = log->context->plan;
  const PlanSheet *sheet = &plan->sheets[plan->roster_match->sheet];
  const LookupTable *roster = &log->context->tables[plan->roster_match->sheet - 1];
  Cell **parts = arena_array(arena, sheet->key_count, sizeof(Cell *));
  uint32_t *found = arena_array(arena, entries->count, sizeof *found);
  for (size_t part = 0; parts && part < sheet->key_count; part++) {
    size_t k = plan->roster_keys[part];
    parts[part] = k >= plan->contest_key_count
                      ? entries->keys[k]
                      : array_gather(arena, entries->keys[k], sizeof(Cell), entries->contest, entries->count);
  }
  if (arena->failed ||
      !keys_find(&roster->index,
                 (Keys){entries->count, parts, sheet->key_count, .exact = plan->rules->names_exact}, found))
    return false;
  for (size_t part = 0; part < sheet->key_count; part++) {
    size_t k = plan->roster_keys[part];
    bool of_contest = k < plan->contest_key_count;
    for (size_t i = 0; !of_contest && i < entries->count; i++)
      if (found[i] != NO_INDEX) entries->keys[k][i] = roster->columns[sheet->keys[part]][found[i]];
    if (!of_contest && !keys_tidy(arena, entries->keys[k], entries->count)) return false;
  }
  return true;
}

bool entries_from_key_rows(WarningLog *log, Arena *arena, const KeyRows *key_rows, bool spellings_differ,
                           Entries *entries, Grouping *grouping) {
  const Plan *plan = log->context->plan;
  bool has_contest_variants = false;
  if (!find_contests(log, arena, key_rows, entries, &has_contest_variants)) return false;
  Keys keys = {key_rows->count,
               key_rows->parts + plan->contest_key_count,
               plan->key_count - plan->contest_key_count,
               entries->contest,
               key_rows->apart,
               .exact = plan->rules->names_exact};
  KeySurvey survey = {0};
  if (spellings_differ && !keys_survey(keys, !has_contest_variants, log->context->threads, &survey))
    return false;
  *grouping = (Grouping){.count = key_rows->count};
  if (!survey.all_differ || (!survey.all_tidy && !all_named(keys))) {
    if (!keys_group(arena, keys, key_rows->rows, grouping)) return false;
    /* A roster has each spelling noted already, beside its own. */
    if (!plan->roster_match) keys_note_entries_spellings(log, keys, grouping, key_rows->lines);
    if (!drop_nameless(arena, keys, grouping) ||
        !entries_pick(arena, plan, entries, grouping->first, grouping->count, entries))
      return false;
  }
  for (size_t k = plan->contest_key_count; !survey.all_tidy && k < plan->key_count; k++)
    if (!keys_tidy(arena, entries->keys[k], entries->count)) return false;
  return !plan->roster_match || take_rosters_spellings(log, arena, entries);
}
