/* Under a `lowest` sum, whoever misses a leg gains by it. */
#include "doubts/checks.h"

#include <inttypes.h>

static int64_t added_by(const Standings *standings, size_t position) {
  int64_t count = 0;
  (void)number_to_whole(numbers_get(&standings->scores->outputs[standings->plan->added].vector.numbers,
                                    standings_entry(standings, position)),
                        &count);
  return count;
}

/* The last of the placed entries that added the most. */
static size_t find_fullest(const Standings *standings, ContestSpan span) {
  size_t fullest = span.start;
  for (size_t at = span.start + 1; at < span.placed_end; at++)
    if (added_by(standings, at) >= added_by(standings, fullest)) fullest = at;
  return fullest;
}

/* "count(time) < 2", or nothing where the sums' words would not mean the same in a statement of their own. */
static Text words_of_too_few(Inquiry *inquiry, int64_t most) {
  Nodes sums = inquiry->plan->added_sums;
  for (size_t i = 0; i < sums.count; i++)
    if (plan_hides_a_column(inquiry->plan, sums.items[i])) return (Text){0};
  for (size_t i = 0; i < sums.count; i++) {
    Text call = span_words(&inquiry->arena, sums.items[i]->span);
    const char *open = call.size > 0 ? memchr(call.bytes, '(', call.size) : NULL;
    buffer_add_string(&inquiry->text, i == 0 ? "count" : " + count");
    if (open) buffer_add(&inquiry->text, text_slice(call, (size_t)(open - call.bytes), call.size));
  }
  return words_format(inquiry, " < %" PRId64, most);
}

typedef struct {
  Occurrences gaining, behind; /* Of the entries that added fewer. */
  size_t first_gaining;        /* The position of the one that is first by line. */
  int64_t most; /* What the fullest entries added, or -1 where that differs between contests. */
} Shortfalls;

static void log_shortfall(Inquiry *inquiry, Shortfalls *found, size_t at, size_t fuller, bool gains) {
  const Standings *standings = inquiry->standings;
  Line line = inquiry->entries->lines[standings_entry(standings, at)];
  Occurrences *occurrences = gains ? &found->gaining : &found->behind;
  if (gains && (occurrences->count == 0 || line < occurrences->lines[0])) found->first_gaining = at;
  if (!occurrences_admit(occurrences, line)) return;
  log_occurrence(inquiry->log, occurrences, line,
                 words_format(inquiry, "%s added %" PRId64 " where %s added %" PRId64,
                              words_of_entry(inquiry, inquiry->entries, standings_entry(standings, at)),
                              added_by(standings, at),
                              words_of_entry(inquiry, inquiry->entries, standings_entry(standings, fuller)),
                              added_by(standings, fuller)));
}

/* Goes up from the last place, with the fullest entry so far. An entry gains if that one is not ahead of it.
 */
static void find_shortfalls(Inquiry *inquiry, ContestSpan span, Shortfalls *found) {
  const Standings *standings = inquiry->standings;
  size_t fullest = find_fullest(standings, span);
  size_t fullest_below = span.placed_end - 1;
  found->most =
      found->most == 0 || found->most == added_by(standings, fullest) ? added_by(standings, fullest) : -1;
  for (size_t end = span.placed_end, start = 0; end > span.start; end = start) {
    for (start = end - 1;
         start > span.start && standings->half_places[start - 1] == standings->half_places[end - 1];)
      start--;
    for (size_t at = start; at < end; at++)
      if (added_by(standings, at) > added_by(standings, fullest_below)) fullest_below = at;
    for (size_t at = start; at < end; at++) {
      bool gains = added_by(standings, at) < added_by(standings, fullest_below);
      if (added_by(standings, at) < added_by(standings, fullest))
        log_shortfall(inquiry, found, at, gains ? fullest_below : fullest, gains);
    }
  }
}

static const char *words_of_shortfalls(Inquiry *inquiry, const Occurrences *occurrences) {
  for (size_t i = 0; i < occurrences_listed(occurrences); i++) {
    if (i > 0) buffer_add_string(&inquiry->text, ", ");
    buffer_add(&inquiry->text, occurrences->samples[i]);
  }
  if (occurrences->count > LINES_LISTED)
    buffer_format(&inquiry->text, ", and likewise %" PRIu64 " more", occurrences->count - LINES_LISTED);
  return inquiry_take(inquiry).bytes;
}

void check_unequal_counts(Inquiry *inquiry) {
  const Standings *standings = inquiry->standings;
  Shortfalls found = {0};
  for (size_t contest = 0; inquiry->plan->added != NO_INDEX && contest < inquiry->entries->contest_count;
       contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    if (span.placed_end > span.start) find_shortfalls(inquiry, span, &found);
  }
  if (found.gaining.count + found.behind.count == 0) return;
  Excerpt label = excerpt(inquiry->plan->outputs[0].label);
  Facts facts = {.value = found.most > 0 ? words_of_too_few(inquiry, found.most) : (Text){0}};
  if (found.gaining.count == 0) {
    inquiry_warn(inquiry, context_location(inquiry->context, found.behind.lines[0]), &found.behind, facts,
                 "the lowest %s wins, and some entries added fewer values to it, though they are behind all "
                 "the same: %s",
                 label.text, words_of_shortfalls(inquiry, &found.behind));
    return;
  }
  facts.rule = words_of_condition(inquiry, standings_entry(standings, found.first_gaining));
  inquiry_stop(inquiry, context_location(inquiry->context, found.gaining.lines[0]), facts,
               "the lowest %s wins, so an entry gains by what it missed: %s; give what is missing a value, "
               "or take such entries out",
               label.text, words_of_shortfalls(inquiry, &found.gaining));
}
