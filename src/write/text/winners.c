/* The names alone: a line for each contest. */
#include "base/text/display.h"
#include "write/writer.h"

bool write_winners(const Standings *standings, const Destination *destination) {
  const Entries *entries = &standings->scores->entries;
  Buffer out = {0};
  Buffer name = {0};
  bool ok = true;
  for (size_t contest = 0; ok && contest < entries->contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    size_t end = span.start < span.placed_end ? ranking_tie_end(&standings->ranking, span.start) : span.start;
    for (size_t at = span.start; at < end; at++) {
      name.size = 0;
      standings_print_name(standings, standings_entry(standings, at), &name);
      if (at > span.start) buffer_add_byte(&out, ',');
      /* A line end in a name would pass for the next contest's line. */
      bool breaks_line =
          name.size > 0 && (memchr(name.bytes, '\n', name.size) || memchr(name.bytes, '\r', name.size));
      (destination->terminal || breaks_line ? display_add : buffer_add)(&out, buffer_text(&name));
    }
    buffer_add_byte(&out, '\n');
    ok = !name.failed && destination_send_some(destination, &out);
  }
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  buffer_free(&name);
  return ok;
}
