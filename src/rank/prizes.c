#include "rank/prizes.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "tally/faults/faults.h"

enum { NAMES_LISTED = 20 };

typedef struct {
  Awards *awards;
  Frame *frame;
  Scores *scores;
  const Ranking *ranking;
  size_t entry_count;
  uint32_t *standing; /* For each entry, the position of the first that shares its place. */
  uint8_t *needed;    /* For each entry: it is still in the running, so its values must be sound. */
} Giving;

void award_print_group(const Award *award, const Scores *scores, uint32_t field, Buffer *out) {
  for (size_t k = 0; k < award->planned->key_count; k++) {
    if (k > 0) buffer_add_byte(out, ' ');
    text_add_tidy(
        out, cell_text(scores->outputs[award->planned->first_key + k].vector.cells[award->namers[field]]));
  }
}

void award_print_name(const Award *award, const Scores *scores, uint32_t field, Buffer *out) {
  buffer_add(out, award->prize->name);
  if (field == NO_INDEX || award->planned->key_count == 0) return;
  buffer_add_string(out, ": ");
  award_print_group(award, scores, field, out);
}

uint64_t award_places(const Award *award, size_t field) {
  Arena arena = {0};
  Number size = award->prize->size;
  int64_t places = 0;
  if (award->prize->quota == QUOTA_SHARE)
    (void)number_round(&arena, number_work(&arena, size, '*', number_whole(award->sizes[field])), 0, ROUND_UP,
                       &size);
  (void)number_to_whole(size, &places);
  arena_free(&arena);
  return (uint64_t)places;
}

/* ---- Who contends ---- */

static const Numbers *numbers_of(const Giving *giving, uint32_t output) {
  return &giving->scores->outputs[output].vector.numbers;
}

static bool evaluate(Giving *giving, size_t output) {
  return output == NO_INDEX || scores_evaluate_late(giving->frame, giving->scores, output, giving->needed);
}

static void rule_out(Giving *giving, Award *award, size_t entry, Verdict verdict) {
  if (giving->needed[entry]) award->verdicts[entry] = (uint8_t)verdict;
  giving->needed[entry] = false;
}

static bool admit(Giving *giving, Award *award) {
  const PlanPrize *planned = award->planned;
  for (size_t entry = 0; entry < giving->entry_count; entry++) {
    giving->needed[entry] = true;
    award->verdicts[entry] = VERDICT_BEHIND;
    if (ranking_standing(giving->ranking, entry) != PLACED) rule_out(giving, award, entry, VERDICT_UNPLACED);
  }
  if (!evaluate(giving, planned->where)) return false;
  for (size_t entry = 0; planned->where != NO_INDEX && entry < giving->entry_count; entry++)
    if (!numbers_true_at(numbers_of(giving, planned->where), entry))
      rule_out(giving, award, entry, VERDICT_NOT_ADMITTED);
  for (size_t k = planned->first_key; k < planned->first_key + planned->key_count; k++) {
    if (!evaluate(giving, k)) return false;
    for (size_t entry = 0; entry < giving->entry_count; entry++)
      if (cell_is_blank(giving->scores->outputs[k].vector.cells[entry]))
        rule_out(giving, award, entry, VERDICT_NO_GROUP);
  }
  return true;
}

static bool find_fields(Giving *giving, Award *award) {
  Frame *frame = giving->frame;
  const Entries *entries = &giving->scores->entries;
  const PlanPrize *planned = award->planned;
  Cell **parts = arena_array(frame->arena, planned->key_count, sizeof(Cell *));
  for (size_t k = 0; parts && k < planned->key_count; k++)
    parts[k] = giving->scores->outputs[planned->first_key + k].vector.cells;
  Keys keys = {entries->count, parts, planned->key_count, entries->contest,
               .exact = frame->plan->rules->names_exact};
  Grouping groups;
  if (!parts || !keys_group(frame->arena, keys, entries->rows, &groups)) return false;
  keys_note_spellings(frame->log, keys, &groups, entries->lines);
  uint32_t *field_of_group = arena_array(frame->arena, groups.count, sizeof(uint32_t));
  award->namers = arena_array(frame->arena, groups.count, sizeof(uint32_t));
  award->sizes = arena_zeroed(frame->arena, groups.count, sizeof(uint32_t));
  if (frame->arena->failed) return false;
  memset(field_of_group, 0xFF, groups.count * sizeof(uint32_t));
  award->field_of = groups.of;
  for (size_t at = 0; at < entries->count; at++) {
    uint32_t entry = giving->ranking->ordering.order[at];
    uint32_t *field = &field_of_group[groups.of[entry]];
    if (giving->needed[entry] && *field == NO_INDEX) {
      *field = (uint32_t)award->field_count++;
      award->namers[*field] = groups.first[groups.of[entry]];
    }
    award->field_of[entry] = giving->needed[entry] ? *field : NO_INDEX;
    if (giving->needed[entry]) award->sizes[*field]++;
  }
  return true;
}

static bool rank_entries(Giving *giving, Award *award) {
  size_t first = award->planned->first_criterion;
  size_t count = award->prize->by_count;
  for (size_t i = 0; i < count; i++) {
    if (!evaluate(giving, first + i)) return false;
    for (size_t entry = 0; i == 0 && entry < giving->entry_count; entry++)
      if (score_blank_at(&giving->scores->outputs[first], entry))
        rule_out(giving, award, entry, VERDICT_NO_VALUE);
  }
  award->ranks = count == 0 ? giving->standing
                            : criteria_rank(giving->frame, giving->frame->plan->outputs + first,
                                            giving->scores->outputs + first, count, giving->entry_count);
  return award->ranks;
}

/* Contenders who are level stay in the order of the standings. */
static bool list_contenders(Giving *giving, Award *award) {
  Arena *arena = giving->frame->arena;
  uint32_t *listed = arena_array(arena, giving->entry_count, sizeof *listed);
  award->starts = arena_zeroed(arena, award->field_count + 1, sizeof(uint32_t));
  if (arena->failed) return false;
  size_t count = 0;
  for (size_t at = 0; at < giving->entry_count; at++) {
    uint32_t entry = giving->ranking->ordering.order[at];
    if (giving->needed[entry]) listed[count++] = entry;
    if (giving->needed[entry]) award->starts[award->field_of[entry] + 1]++;
  }
  for (size_t field = 0; field < award->field_count; field++)
    award->starts[field + 1] += award->starts[field];
  SortKey keys[] = {sort_key_of_ids(array_gather(arena, award->field_of, sizeof(uint32_t), listed, count),
                                    award->field_count, 0),
                    sort_key_of_ids(array_gather(arena, award->ranks, sizeof(uint32_t), listed, count),
                                    giving->entry_count, 0)};
  Ordering ordering = {0};
  if (!arena->failed && ordering_init(&ordering, count, giving->frame->threads) &&
      ordering_refine(&ordering, keys, COUNT_OF(keys)))
    award->contenders = array_gather(arena, listed, sizeof *listed, ordering.order, count);
  ordering_free(&ordering);
  for (size_t i = 0; rules_state(giving->frame->plan->rules, ONCE_ONE_PRIZE) && i < count; i++)
    if (giving->awards->first_won[listed[i]] != NO_INDEX)
      rule_out(giving, award, listed[i], VERDICT_HAS_ANOTHER);
  return award->contenders;
}

/* ---- Who wins ---- */

/* Contenders who are level. Only those whose verdict is still VERDICT_BEHIND are in the running. */
typedef struct {
  uint32_t field;
  const uint32_t *entries;
  size_t count;
} Level;

static size_t count_with(const Award *award, Level level, Verdict verdict) {
  size_t count = 0;
  for (size_t i = 0; i < level.count; i++) count += award->verdicts[level.entries[i]] == verdict;
  return count;
}

static void change_verdicts(Award *award, Level level, Verdict from, Verdict to) {
  for (size_t i = 0; i < level.count; i++)
    if (award->verdicts[level.entries[i]] == from) award->verdicts[level.entries[i]] = (uint8_t)to;
}

static void print_entry(const Giving *giving, uint32_t entry, Buffer *out) {
  Buffer name = {0};
  entries_print_name(giving->frame->plan, &giving->scores->entries, entry, &name);
  buffer_add_string(out, quoted(buffer_text(&name)).text);
  if (name.failed) buffer_fail(out);
  buffer_free(&name);
}

static void note_undecided(Giving *giving, Award *award, Level level, const char *why) {
  Buffer *out = &giving->frame->log->scratch;
  if (!award->is_undecided)
    award->is_undecided = arena_zeroed(giving->frame->arena, giving->entry_count, sizeof(bool));
  for (size_t i = 0; award->is_undecided && i < level.count; i++)
    award->is_undecided[level.entries[i]] = award->verdicts[level.entries[i]] == VERDICT_BEHIND;
  if (giving->awards->undecided.size > 0) return;
  size_t count = count_with(award, level, VERDICT_BEHIND);
  size_t listed = size_min(count, NAMES_LISTED);
  out->size = 0;
  award_print_name(award, giving->scores, level.field, out);
  Excerpt prize = quoted(buffer_text(out));
  out->size = 0;
  for (size_t i = 0, done = 0; done < listed; i++) {
    if (award->verdicts[level.entries[i]] != VERDICT_BEHIND) continue;
    if (done == 0) giving->awards->undecided_line = giving->scores->entries.lines[level.entries[i]];
    buffer_add_joiner(out, done++, listed + (count > listed));
    print_entry(giving, level.entries[i], out);
  }
  if (count > listed) buffer_format(out, " and %zu more", count - listed);
  buffer_format(
      out, " are level for the prize %s, and %s; %s", prize.text, why,
      award->prize->by_count > 0
          ? "add a `then` that parts them to the prize's own `by`, such as `then lowest lot(\"SEED\")`"
          : "they need a criterion that parts them");
  giving->awards->undecided_has_own_order = award->prize->by_count > 0;
  giving->awards->undecided = log_keep(giving->frame->log, buffer_text(out));
}

static bool has_value(Giving *giving, const Award *award, uint32_t output, uint32_t entry) {
  Frame *frame = giving->frame;
  if (!numbers_blank_at(numbers_of(giving, output), entry)) return true;
  Buffer *name = &frame->log->scratch;
  name->size = 0;
  print_entry(giving, entry, name);
  diagnostics_error(&frame->log->diagnostics,
                    context_location(frame->context, giving->scores->entries.lines[entry]),
                    "for %s, %s is blank, and the prize %s needs it; fill it in, or leave such entries out "
                    "with the prize's `where`",
                    buffer_string(name), excerpt(span_text(frame->plan->outputs[output].node->span)).text,
                    quoted(award->prize->name).text);
  return false;
}

/* As number_work, but a result that is too long is an error at the entry's line. */
static Number work_money(Giving *giving, const Award *award, uint32_t entry, Number a, char operation,
                         Number b) {
  Frame *frame = giving->frame;
  Number result = number_work(frame->arena, a, operation, b);
  if (number_is_blank(result) && !number_is_blank(a) && !number_is_blank(b) && !frame->arena->failed)
    diagnostics_error(&frame->log->diagnostics,
                      context_location(frame->context, giving->scores->entries.lines[entry]),
                      "the money of the prize %s is past the limit of 100,000 digits; round it on the way",
                      quoted(award->prize->name).text);
  return result;
}

/* Returns whether any later entry could still have the prize. */
static bool spend(Giving *giving, Award *award, Level level, Number *spent) {
  const PlanPrize *planned = award->planned;
  Number asked = number_whole(0);
  Number least_left = number_blank();
  size_t too_dear = 0;
  for (const uint32_t *entry = level.entries; entry < level.entries + level.count; entry++) {
    if (award->verdicts[*entry] != VERDICT_BEHIND) continue;
    if (!has_value(giving, award, planned->cost, *entry) || !has_value(giving, award, planned->total, *entry))
      return false;
    Number cost = numbers_get(numbers_of(giving, planned->cost), *entry);
    Number left = award->left[*entry] = work_money(
        giving, award, *entry, numbers_get(numbers_of(giving, planned->total), *entry), '-', *spent);
    if (number_is_blank(left)) return false;
    too_dear += number_compare(cost, left) > 0;
    if (number_compare(cost, left) > 0 && award->prize->skips) {
      award->verdicts[*entry] = VERDICT_TOO_DEAR;
      continue;
    }
    asked = work_money(giving, award, *entry, asked, '+', cost);
    if (number_is_blank(least_left) || number_compare(left, least_left) < 0) least_left = left;
  }
  if (number_is_blank(least_left) || number_is_blank(asked)) return true;
  if (number_compare(asked, least_left) <= 0) {
    change_verdicts(award, level, VERDICT_BEHIND, VERDICT_WON);
    *spent = work_money(giving, award, *level.entries, *spent, '+', asked);
    return true;
  }
  if (award->prize->skips || too_dear < count_with(award, level, VERDICT_BEHIND))
    note_undecided(giving, award, level, "what is left is enough for only some of them");
  change_verdicts(award, level, VERDICT_BEHIND, VERDICT_TOO_DEAR);
  return false;
}

/* Likewise. */
static bool fill_places(Giving *giving, Award *award, Level level, size_t ahead) {
  uint64_t places = award->prize->quota == QUOTA_ALL ? UINT64_MAX : award_places(award, level.field);
  size_t count = count_with(award, level, VERDICT_BEHIND);
  if (award->prize->quota == QUOTA_EXACTLY && ahead + count > places)
    note_undecided(giving, award, level, "there is room for only some of them");
  change_verdicts(award, level, VERDICT_BEHIND, VERDICT_WON);
  return ahead + count < places;
}

/* Level winners share the amounts of the places that they fill. */
static void pay(Giving *giving, Award *award, Level level, size_t ahead) {
  const PlanPrize *planned = award->planned;
  size_t count = count_with(award, level, VERDICT_WON);
  if (count == 0) return;
  Number sum = number_whole(0);
  for (size_t place = ahead; place < size_min(ahead + count, planned->amounts.count); place++)
    sum = work_money(giving, award, *level.entries, sum, '+',
                     numbers_get(frame_numbers(giving->frame, planned->amounts.items[place]), 0));
  Number share = prize_pays_each(award->prize)
                     ? numbers_get(frame_numbers(giving->frame, planned->amounts.items[0]), 0)
                     : work_money(giving, award, *level.entries, sum, '/', number_whole((int64_t)count));
  for (const uint32_t *entry = level.entries; entry < level.entries + level.count; entry++) {
    if (award->verdicts[*entry] != VERDICT_WON) continue;
    Number amount = planned->factor != NO_INDEX && has_value(giving, award, planned->factor, *entry)
                        ? work_money(giving, award, *entry, share, '*',
                                     numbers_get(numbers_of(giving, planned->factor), *entry))
                        : share;
    Number *paid = &giving->awards->paid[*entry];
    award->amounts[*entry] = amount;
    *paid = number_is_blank(*paid) ? amount : work_money(giving, award, *entry, *paid, '+', amount);
  }
}

static void decide_field(Giving *giving, Award *award, uint32_t field) {
  Number spent = number_whole(0);
  size_t winners = 0;
  bool goes_on = true;
  for (size_t at = award->starts[field], end = at; goes_on && at < award->starts[field + 1]; at = end) {
    while (end < award->starts[field + 1] &&
           award->ranks[award->contenders[end]] == award->ranks[award->contenders[at]])
      end++;
    Level level = {field, award->contenders + at, end - at};
    goes_on = award->prize->quota == QUOTA_SPENDING ? spend(giving, award, level, &spent)
                                                    : fill_places(giving, award, level, winners);
    if (award->amounts) pay(giving, award, level, winners);
    winners += count_with(award, level, VERDICT_WON);
  }
}

static bool check_amount(Giving *giving, const Node *amount) {
  Diagnostics *diagnostics = &giving->frame->log->diagnostics;
  return faults_report(giving->frame, amount, giving->needed) &&
         (giving->entry_count == 0 || diagnostics_status(diagnostics) != PODIUM_OK ||
          !numbers_blank_at(frame_numbers(giving->frame, amount), 0) ||
          span_fail(diagnostics, amount->span,
                    "this amount is blank; write 0 for a place that pays nothing"));
}

static bool give(Giving *giving, Award *award) {
  const PlanPrize *planned = award->planned;
  Arena *arena = giving->frame->arena;
  award->verdicts = arena_array(arena, giving->entry_count, 1);
  if (planned->amounts.count > 0) award->amounts = arena_zeroed(arena, giving->entry_count, sizeof(Number));
  if (planned->cost != NO_INDEX) award->left = arena_zeroed(arena, giving->entry_count, sizeof(Number));
  if (arena->failed || !admit(giving, award) || !find_fields(giving, award) || !rank_entries(giving, award) ||
      !list_contenders(giving, award) || !evaluate(giving, planned->cost) ||
      !evaluate(giving, planned->total) || !evaluate(giving, planned->factor))
    return false;
  for (size_t i = 0; i < planned->amounts.count; i++)
    if (!check_amount(giving, planned->amounts.items[i])) return false;
  if (diagnostics_status(&giving->frame->log->diagnostics) != PODIUM_OK) return false;
  for (uint32_t field = 0; field < award->field_count; field++) decide_field(giving, award, field);
  Awards *awards = giving->awards;
  for (size_t entry = 0; entry < giving->entry_count; entry++)
    if (award->verdicts[entry] == VERDICT_WON && awards->first_won[entry] == NO_INDEX)
      awards->first_won[entry] = (uint32_t)awards->count;
  awards->pays |= award->amounts != NULL;
  awards->count++;
  return !arena->failed;
}

/* ---- The nodes that wait for this stage ---- */

static void find_won(Giving *giving, Text name, Number *values) {
  for (size_t entry = 0; entry < giving->entry_count; entry++) values[entry] = number_whole(0);
  for (const Award *award = giving->awards->items; award < giving->awards->items + giving->awards->count;
       award++) {
    if (name.size > 0 && !case_fold_same(&giving->frame->log->scratch, name, award->prize->name)) continue;
    for (size_t entry = 0; entry < giving->entry_count; entry++)
      if (award->verdicts[entry] == VERDICT_WON) values[entry] = number_whole(1);
  }
}

/* Sets those that have waited for just the prizes given so far. */
static bool set_nodes(Giving *giving) {
  Frame *frame = giving->frame;
  for (size_t id = 0; id < frame->plan->node_count; id++) {
    const Node *node = frame->plan->nodes[id];
    if (!node_is(node, TRAIT_SOURCE) || node->inputs.count > 0 || !(node->uses & USES_STANDINGS) ||
        node->scope->kind != SCOPE_ENTRY || (size_t)node->variant != giving->awards->count)
      continue;
    Number *values = arena_zeroed(frame->arena, giving->entry_count, sizeof *values);
    if (!values) return false;
    for (size_t entry = 0; entry < giving->entry_count; entry++) {
      if (node->kind == NODE_PAID) values[entry] = giving->awards->paid[entry];
      if (node->kind == NODE_STANDING && ranking_standing(giving->ranking, entry) == PLACED)
        values[entry] = number_whole(giving->standing[entry]);
    }
    if (node->kind == NODE_WON) find_won(giving, cell_text(node->text), values);
    frame->results[id] = (Result){.is_done = true};
    if (!numbers_pack(frame->arena, values, giving->entry_count, &frame->results[id].vector.numbers))
      return false;
  }
  return true;
}

bool awards_give(Awards *awards, Frame *frame, Scores *scores, const Ranking *ranking) {
  const Plan *plan = frame->plan;
  Arena *arena = frame->arena;
  size_t count = scores->entries.count;
  *awards = (Awards){arena_zeroed(arena, plan->prize_count, sizeof(Award)),
                     .first_won = arena_array(arena, count, sizeof(uint32_t)),
                     .paid = arena_zeroed(arena, count, sizeof(Number))};
  Giving giving = {awards,
                   frame,
                   scores,
                   ranking,
                   count,
                   arena_array(arena, count, sizeof(uint32_t)),
                   arena_array(arena, count, 1)};
  if (arena->failed) return false;
  memset(awards->first_won, 0xFF, count * sizeof(uint32_t));
  for (uint32_t at = 0, first = 0; at < count; at++) {
    giving.standing[ranking->ordering.order[at]] = first;
    if (ranking->ordering.parted[at] < PARTED_BY_LISTING) first = at + 1;
  }
  if (!set_nodes(&giving)) return false;
  for (size_t i = 0; i < plan->prize_count; i++) {
    awards->items[i] = (Award){&plan->rules->prizes[i], .planned = &plan->prizes[i]};
    if (!give(&giving, &awards->items[i]) || !set_nodes(&giving)) return false;
  }
  return true;
}
