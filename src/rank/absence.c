/* Under a `lowest` sum, whoever misses a leg gains by it. That is allowed, and never silent. */
#include "base/display.h"
#include "rank/standings.h"

#include <inttypes.h>

static int64_t added_by(const Standings *standings, size_t position) {
  int64_t count = 0;
  (void)number_to_whole(numbers_get(&standings->scores->outputs[standings->plan->added].vector.numbers,
                                    standings_entry(standings, position)),
                        &count);
  return count;
}

static void print_entry(const Standings *standings, size_t position, Buffer *name, Buffer *out) {
  name->size = 0;
  entries_print_name(standings->plan, &standings->scores->entries, standings_entry(standings, position),
                     name);
  buffer_format(out, "%s added %" PRId64, quoted(buffer_text(name)).text, added_by(standings, position));
  if (name->failed) buffer_fail(out);
}

/* The first by line of the placed entries that added the most. */
static size_t find_fullest(const Standings *standings, ContestSpan span) {
  const uint64_t *rows = standings->scores->entries.rows;
  size_t fullest = span.start;
  for (size_t at = span.start + 1; at < span.placed_end; at++) {
    int64_t more = added_by(standings, at) - added_by(standings, fullest);
    if (more > 0 ||
        (more == 0 && rows[standings_entry(standings, at)] < rows[standings_entry(standings, fullest)]))
      fullest = at;
  }
  return fullest;
}

bool standings_warn_of_absence(const Standings *standings, Notes *notes) {
  const Entries *entries = &standings->scores->entries;
  Sightings short_ones = {0};
  Buffer name = {0};
  Buffer *out = &notes->scratch;
  for (size_t contest = 0; contest < entries->contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    size_t fullest = find_fullest(standings, span);
    for (size_t at = span.start; at < span.placed_end; at++) {
      Line line = entries->lines[standings_entry(standings, at)];
      if (added_by(standings, at) == added_by(standings, fullest) || !sightings_admit(&short_ones, line))
        continue;
      out->size = 0;
      print_entry(standings, at, &name, out);
      buffer_add_string(out, " where ");
      print_entry(standings, fullest, &name, out);
      notes_sight(notes, &short_ones, line, buffer_text(out));
    }
  }
  buffer_free(&name);
  if (short_ones.count == 0) return notes_ok(notes);
  out->size = 0;
  buffer_format(out, "the lowest %s wins, but not all entries added as many values to it: ",
                excerpt(standings->plan->outputs[0].label).text);
  for (size_t i = 0; i < sightings_listed(&short_ones); i++) {
    if (i > 0) buffer_add_string(out, ", ");
    buffer_add(out, short_ones.samples[i]);
  }
  if (short_ones.count > LINES_LISTED)
    buffer_format(out, ", and likewise %" PRIu64 " more", short_ones.count - LINES_LISTED);
  buffer_add_string(out, "; give what is missing a value, or leave such entries out with `exclude if`");
  notes_warn_of(notes, "unequal-counts", &short_ones);
  return notes_ok(notes);
}
