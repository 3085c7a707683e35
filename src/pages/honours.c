#include "pages/honours.h"

#include "write/html/html.h"
#include "write/listing.h"

#include <stdlib.h>

/* Only a prize for a set number has a first and a second. One that has passed over an entry has them only if
 * it pays them differently, since its first might be taken for the contest's. */
static bool orders_winners(const Award *award, size_t field) {
  Quota quota = award->prize->quota;
  if ((quota != QUOTA_TOP && quota != QUOTA_EXACTLY) || award_places(award, field) < 2) return false;
  for (uint32_t at = award->starts[field]; award->prize->amounts.count < 2 && at < award->starts[field + 1];
       at++)
    if (award->verdicts[award->contenders[at]] == VERDICT_HAS_ANOTHER) return false;
  return true;
}

static void list_field(Honours *honours, Arena *arena, const Standings *standings, const Award *award,
                       uint32_t field) {
  bool is_ordered = orders_winners(award, field);
  for (uint32_t at = award->starts[field], turn = 0; at < award->starts[field + 1]; at++) {
    uint32_t entry = award->contenders[at];
    if (award->verdicts[entry] != VERDICT_WON) continue;
    Honour *honour = arena_push(arena, &honours->items, &honours->count, sizeof *honour);
    if (!honour) return;
    *honour = (Honour){award, entries_contest(&standings->scores->entries, entry),
                       field, entry,
                       turn,  is_ordered ? turn + 1 : 0,
                       false};
    turn++;
    if (!is_ordered || honour->turn == 0 || award->ranks[honour[-1].entry] != award->ranks[entry]) continue;
    honour->rank = honour[-1].rank;
    honour->is_joint = honour[-1].is_joint = true;
  }
}

static int compare_honours(const void *left, const void *right) {
  const Honour *a = left;
  const Honour *b = right;
  if (a->contest != b->contest) return a->contest < b->contest ? -1 : 1;
  if (a->award != b->award) return a->award < b->award ? -1 : 1;
  if (a->field != b->field) return a->field < b->field ? -1 : 1;
  return (a->turn > b->turn) - (a->turn < b->turn);
}

bool honours_list(Honours *honours, Arena *arena, const Standings *standings) {
  *honours = (Honours){0};
  for (size_t i = 0; i < standings->awards.count; i++)
    for (uint32_t field = 0; field < standings->awards.items[i].field_count; field++)
      list_field(honours, arena, standings, &standings->awards.items[i], field);
  if (honours->count > 0) qsort(honours->items, honours->count, sizeof(Honour), compare_honours);
  return !arena->failed;
}

static int compare_by_entry(const void *left, const void *right) {
  const Honour *a = left;
  const Honour *b = right;
  return a->entry != b->entry ? (a->entry < b->entry ? -1 : 1) : compare_honours(a, b);
}

void honours_sort_by_entry(Honours *honours) {
  if (honours->count > 0) qsort(honours->items, honours->count, sizeof(Honour), compare_by_entry);
}

Honours honours_of_entry(const Honours *sorted, uint32_t entry) {
  size_t start = 0;
  for (size_t high = sorted->count; start < high;) {
    size_t middle = (start + high) / 2;
    if (sorted->items[middle].entry < entry)
      start = middle + 1;
    else
      high = middle;
  }
  size_t end = start;
  while (end < sorted->count && sorted->items[end].entry == entry) end++;
  return (Honours){end > start ? sorted->items + start : NULL, end - start};
}

Honours honours_take(Honours *rest, size_t contest) {
  Honours taken = {rest->items, 0};
  for (; rest->count > 0 && rest->items->contest == contest; rest->items++, rest->count--) taken.count++;
  return taken;
}

size_t honours_field_end(const Honours *honours, size_t at) {
  do at++;
  while (at < honours->count && honours->items[at].turn > 0);
  return at;
}

/* The winners stand on it even where `ties last` gives them a place with no medal. */
size_t end_of_podium(const Standings *standings, ContestSpan span) {
  size_t at = span.start;
  while (at < size_min(span.placed_end, span.top_end) &&
         (at == span.start || standings_medal(standings, at) > 0))
    at = ranking_tie_end(&standings->ranking, at);
  return at;
}

void honour_add_name(Buffer *out, const Standings *standings, const Honour *honour) {
  Buffer name = {0};
  award_print_name(honour->award, standings->scores, honour->field, &name);
  html_add_name(out, buffer_text(&name));
  if (name.failed) buffer_fail(out);
  buffer_free(&name);
}

void honour_print_rank(Buffer *out, const Honour *honour) {
  if (honour->rank > 0) buffer_format(out, "%s%u", honour->is_joint ? "=" : "", honour->rank);
}

void honour_print_amount(Buffer *out, const Grid *grid, const Honour *honour) {
  Number amount = honour->award->amounts ? honour->award->amounts[honour->entry] : number_blank();
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if (column->role == ROLE_AMOUNT && !number_is_blank(amount))
      (column->is_fixed ? value_print_fixed : value_print)(out, amount, FORMAT_PLAIN, column->places);
}

size_t ranking_tie_start(const Ranking *ranking, ContestSpan span, size_t position) {
  while (position > span.start && ranking_decider(ranking, position - 1) == NO_INDEX) position--;
  return position;
}
