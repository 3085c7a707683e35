#include "rank/standings.h"

#include "base/text/display.h"

enum { TIED_NAMES_LISTED = 20, TIES_LISTED = 20 };

void ranking_number_places(const Ranking *ranking, ContestSpan span, uint32_t *half_places) {
  Ties ties = ranking->plan->rules->ties;
  const uint16_t *parted = ranking->ordering.parted + span.start;
  const uint32_t count = (uint32_t)(span.placed_end - span.start);
  /* Each tie gets its first place going down, and where its last counts too, that is put in going up. */
  for (uint32_t i = 0, place = 1; i < count; i++) {
    half_places[i] = 2 * place;
    uint32_t next = ties == TIES_DENSE ? place + 1 : i + 2;
    place = parted[i] >= PARTED_BY_LISTING ? place : next;
  }
  for (uint32_t i = ties == TIES_LAST || ties == TIES_AVERAGE ? count : 0, last = i; i > 0; i--) {
    if (parted[i - 1] < PARTED_BY_LISTING) last = i;
    half_places[i - 1] = last + (ties == TIES_LAST ? last : half_places[i - 1] / 2);
  }
  for (size_t at = span.placed_end; at < span.end; at++) half_places[at - span.start] = 0;
}

bool standings_is_shared(const Standings *standings, size_t position) {
  const uint16_t *parted = standings->ranking.ordering.parted;
  return standings->half_places[position] > 0 &&
         (parted[position] >= PARTED_BY_LISTING ||
          (position > 0 && parted[position - 1] >= PARTED_BY_LISTING));
}

void standings_print_name(const Standings *standings, uint32_t entry, Buffer *out) {
  if (standings->displayed.vector.cells)
    buffer_add(out, cell_text(standings->displayed.vector.cells[entry]));
  else
    entries_print_name(standings->plan, &standings->scores->entries, entry, out);
}

static bool choose_rows(Standings *standings, Arena *arena) {
  const ContestSpan *contests = standings->ranking.contests;
  size_t contest_count = standings->scores->entries.contest_count;
  for (size_t contest = 0; contest < contest_count; contest++)
    standings->row_count += contests[contest].top_end - contests[contest].start;
  if (standings->row_count == standings->scores->entries.count) return true;
  standings->positions = arena_array(arena, standings->row_count, sizeof(uint32_t));
  for (size_t contest = 0, row = 0; standings->positions && contest < contest_count; contest++)
    for (size_t at = contests[contest].start; at < contests[contest].top_end; at++)
      standings->positions[row++] = (uint32_t)at;
  return standings->positions;
}

static void print_tie(const Standings *standings, size_t contest, size_t from, size_t to, Buffer *name,
                      Buffer *out) {
  const Entries *entries = &standings->scores->entries;
  size_t listed = size_min(to - from, TIED_NAMES_LISTED);
  for (size_t i = 0; i < listed; i++) {
    name->size = 0;
    entries_print_name(standings->plan, entries, standings_entry(standings, from + i), name);
    buffer_add_joiner(out, i, listed + (to - from > listed));
    buffer_add_string(out, quoted(buffer_text(name)).text);
  }
  if (to - from > listed) buffer_format(out, " and %zu more", to - from - listed);
  buffer_format(out, " share place %u", standings->half_places[from] / 2);
  name->size = 0;
  entries_print_contest(standings->plan, entries, contest, name);
  if (standings->plan->contest_key_count > 0) buffer_format(out, " in %s", quoted(buffer_text(name)).text);
  if (name->failed) buffer_fail(out);
}

static bool refuse_undecided_prize(const Standings *standings, WarningLog *log) {
  Text why = standings->awards.undecided;
  if (why.size == 0) return true;
  Location at = context_location(log->context, standings->awards.undecided_line);
  Facts facts = standings->awards.undecided_has_own_order ? (Facts){0} : facts_of_tie();
  if (!standings->tally->options.audits)
    return doubt_stop(&log->diagnostics, 0, DOUBT_TIE_REFUSED, at, facts, "%.*s", (int)why.size, why.bytes);
  (void)doubt_warn(&log->diagnostics, DOUBT_TIE_REFUSED, at, facts, "%.*s", (int)why.size, why.bytes);
  return true;
}

size_t standings_shown_end(const Standings *standings, ContestSpan span) {
  size_t end = size_min(span.top_end, span.placed_end);
  for (size_t at = end; standings->awards.count > 0 && at < span.placed_end; at++)
    if (standings->awards.first_won[standings_entry(standings, at)] != NO_INDEX) end = at + 1;
  return end;
}

bool standings_refuse_ties(const Standings *standings, WarningLog *log) {
  if (!refuse_undecided_prize(standings, log)) return false;
  if (standings->plan->rules->ties != TIES_REFUSE) return true;
  Buffer message = {0};
  size_t found = 0;
  Line line = 0;
  for (size_t contest = 0; contest < standings->scores->entries.contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    for (size_t at = span.start, end = 0, last = standings_shown_end(standings, span); at < last; at = end) {
      end = ranking_tie_end(&standings->ranking, at);
      if (end - at == 1 || found++ >= TIES_LISTED) continue;
      if (found == 1) line = standings->scores->entries.lines[standings_entry(standings, at)];
      if (found > 1) buffer_add_string(&message, "; ");
      print_tie(standings, contest, at, end, &log->scratch, &message);
    }
  }
  if (found > TIES_LISTED) buffer_format(&message, "; and there are %zu more such ties", found - TIES_LISTED);
  const char *text = found > 0 ? buffer_string(&message) : NULL;
  /* An audit is there to report such a tie, so it has to outlive it. */
  bool only_warns = standings->tally->options.audits && !message.failed;
  if (text && only_warns)
    (void)doubt_warn(&log->diagnostics, DOUBT_TIE_REFUSED, context_location(log->context, line),
                     facts_of_tie(),
                     "%s; the rules say `ties refuse`, so these standings are for the audit alone", text);
  else if (text && !message.failed)
    (void)doubt_stop(&log->diagnostics, 0, DOUBT_TIE_REFUSED, context_location(log->context, line),
                     facts_of_tie(),
                     "%s; the rules say `ties refuse`, so they need a criterion that parts them", text);
  buffer_free(&message);
  return found == 0 || only_warns;
}

bool standings_make(Standings *standings, Tally *tally, bool lists_all) {
  const Plan *plan = &tally->plan;
  WarningLog *log = tally_log(tally);
  *standings = (Standings){.plan = plan, .tally = tally, .scores = &tally->scores, .formats = log->formats};
  /* Prizes and some doubts go through the entries past `top` too. */
  lists_all |= plan->prize_count > 0 || plan->added != NO_INDEX;
  if (!ranking_make(&standings->ranking, (RankRequest){plan, &tally->scores, &tally->frame, &tally->arena,
                                                       tally->context.threads, lists_all}) ||
      diagnostics_status(&log->diagnostics) != PODIUM_OK || !standings_finish(standings, tally) ||
      diagnostics_status(&log->diagnostics) != PODIUM_OK)
    return false;
  plan_spread_formats(plan, log->formats);
  standings->half_places = arena_array(&tally->arena, tally->scores.entries.count, sizeof(uint32_t));
  if (!standings->half_places) return false;
  for (size_t contest = 0; contest < tally->scores.entries.contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    ranking_number_places(&standings->ranking, span, standings->half_places + span.start);
  }
  return choose_rows(standings, &tally->arena);
}

void standings_free(Standings *standings) { ranking_free(&standings->ranking); }
