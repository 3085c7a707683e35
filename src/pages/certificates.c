#include "pages/certificates.h"

#include "base/text/display.h"
#include "pages/honours.h"
#include "write/html/html.h"
#include "write/listing.h"

#include <math.h>

static const char STYLESHEET[] = {
#include "certificates.css.inc"
};

typedef struct {
  const Standings *standings;
  const Destination *destination;
  Buffer out, line;
  size_t count;
} Pile;

/* What one sheet says. */
typedef struct {
  uint32_t entry;
  const Honour *honours;
  size_t honour_count;
  size_t place; /* 0 unless it is for a place on the podium. */
  bool is_joint;
} Certificate;

static void print_place(Buffer *out, size_t place, bool is_joint) {
  static const char *const WORDS[][2] = {{"First", "first"}, {"Second", "second"}, {"Third", "third"}};
  if (is_joint) buffer_add_string(out, "Joint ");
  if (place <= COUNT_OF(WORDS))
    buffer_add_string(out, WORDS[place - 1][is_joint]);
  else
    ordinal_print(out, (int64_t)place);
  buffer_add_string(out, " place");
}

/* Makes a paragraph of the pile's line. The stylesheet sets a long one smaller, so that it keeps to its part
 * of the sheet: a line that is four times as long as `fits` gets type of half the size. */
static void print_line(Pile *pile, const char *class, size_t fits) {
  Text text = buffer_text(&pile->line);
  size_t length = display_width(text);
  double scale = length > fits ? sqrt((double)fits / (double)length) : 1;
  buffer_format(&pile->out, "<p class=\"%s\" style=\"--scale:%ld\">", class, lround(100 * scale));
  html_add_name(&pile->out, text);
  buffer_add_string(&pile->out, "</p>\n");
  pile->line.size = 0;
}

static void print_occasion(Pile *pile, uint32_t entry) {
  const Standings *standings = pile->standings;
  buffer_add(&pile->line, standings->plan->rules->title);
  if (pile->line.size > 0) print_line(pile, "title", 60);
  contest_print_name(&pile->line, standings, entries_contest(&standings->scores->entries, entry));
  if (pile->line.size > 0) print_line(pile, "part", 80);
}

static void print_awards(Pile *pile, const Certificate *certificate) {
  Buffer *line = &pile->line;
  if (certificate->place > 0) print_place(line, certificate->place, certificate->is_joint);
  for (size_t i = 0; i < certificate->honour_count; i++) {
    const Honour *honour = &certificate->honours[i];
    if (line->size > 0) buffer_add_string(line, " · ");
    award_print_name(honour->award, pile->standings->scores, honour->field, line);
    if (honour->rank == 0) continue;
    buffer_add_string(line, " – ");
    print_place(line, honour->rank, honour->is_joint);
  }
  if (line->size == 0) buffer_add_string(line, "For taking part");
  print_line(pile, "award", 44);
}

/* A rosette, in the colour of the medal. */
static void print_seal(Buffer *out) {
  buffer_add_string(
      out, "<svg class=\"seal\" viewBox=\"-50 -50 100 128\" aria-hidden=\"true\">"
           "<path class=\"ribbon\" d=\"M-22 20-36 70l17-6 11 14L4 28zM22 20l14 50-17-6-11 14L-4 28z\"/>");
  for (int turn = 0; turn < 90; turn += 15)
    buffer_format(out,
                  "<rect x=\"-33\" y=\"-33\" width=\"66\" height=\"66\" rx=\"3\" transform=\"rotate(%d)\"/>",
                  turn);
  buffer_add_string(out,
                    "<circle r=\"32\"/><circle r=\"28\"/><path class=\"star\" d=\"M0-19l4.7 12.5 13.4.6-10.5 "
                    "8.4 3.6 12.9L0 8l-11.2 7.4 3.6-12.9-10.5-8.4 13.4-.6z\"/></svg>\n");
}

/* Gold is for any prize that has no second and third. */
static size_t medal_of(const Certificate *certificate) {
  if (certificate->place > 0) return certificate->place;
  return certificate->honour_count > 0 ? size_max(certificate->honours->rank, 1) : 0;
}

static bool send_certificate(Pile *pile, Certificate certificate) {
  Buffer *out = &pile->out;
  buffer_format(out, "<section%s><div class=\"frame\">\n<div>\n", html_medal(medal_of(&certificate)));
  print_occasion(pile, certificate.entry);
  buffer_add_string(out, "</div>\n<div>\n<h2>Certificate</h2>\n<p class=\"to\">awarded to</p>\n");
  standings_print_name(pile->standings, certificate.entry, &pile->line);
  print_line(pile, "name", 24);
  print_awards(pile, &certificate);
  buffer_add_string(out, "</div>\n<div class=\"foot\"><p>Date</p>");
  print_seal(out);
  buffer_add_string(out, "<p>Signed</p></div>\n</div></section>\n");
  pile->count++;
  return !pile->line.failed && destination_send_some(pile->destination, out);
}

/* `ties average` calls joint winners 1.5, which is no word for a certificate. */
static Certificate for_place(const Standings *standings, ContestSpan span, size_t position) {
  size_t place = standings->plan->rules->ties == TIES_AVERAGE
                     ? ranking_tie_start(&standings->ranking, span, position) - span.start + 1
                     : standings->half_places[position] / 2;
  return (Certificate){standings_entry(standings, position), .place = place,
                       .is_joint = standings_is_shared(standings, position)};
}

static bool send_for_places(Pile *pile) {
  const Standings *standings = pile->standings;
  for (size_t contest = 0; contest < standings->scores->entries.contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    for (size_t at = span.start, end = end_of_podium(standings, span); at < end; at++)
      if (!send_certificate(pile, for_place(standings, span, at))) return false;
  }
  return true;
}

static bool send_for_prizes(Pile *pile, Honours honours) {
  for (size_t i = 0; i < honours.count; i++)
    if (!send_certificate(pile,
                          (Certificate){honours.items[i].entry, &honours.items[i], 1, .is_joint = false}))
      return false;
  return true;
}

/* Where the rules have prizes, it is those that say who is honoured, and no place is named. */
static bool send_for_all(Pile *pile, Honours honours, bool has_prizes) {
  const Standings *standings = pile->standings;
  honours_sort_by_entry(&honours);
  for (size_t contest = 0; contest < standings->scores->entries.contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    for (size_t at = span.start, end = has_prizes ? 0 : end_of_podium(standings, span); at < span.end; at++) {
      uint32_t entry = standings_entry(standings, at);
      Honours own = honours_of_entry(&honours, entry);
      if (!send_certificate(pile, at < end ? for_place(standings, span, at)
                                           : (Certificate){entry, own.items, own.count, .is_joint = false}))
        return false;
    }
  }
  return true;
}

bool write_certificates(const Standings *standings, bool for_all, const Destination *destination) {
  Pile pile = {.standings = standings, .destination = destination};
  Arena arena = {0};
  Honours honours;
  bool has_prizes = standings->awards.count > 0;
  page_begin(&pile.out, standings->plan->rules->title, "Certificates", STYLESHEET);
  buffer_add_string(&pile.out, "<h1 class=\"unseen\">Certificates</h1>\n<main>\n");
  bool ok = honours_list(&honours, &arena, standings) && (for_all ? send_for_all(&pile, honours, has_prizes)
                                                          : has_prizes ? send_for_prizes(&pile, honours)
                                                                       : send_for_places(&pile));
  if (ok && pile.count == 0)
    ok = diagnostics_fail_as(destination->diagnostics, "no-certificates", PODIUM_BAD_DATA, (Location){0},
                             "nobody has %s, so there is no certificate to write",
                             has_prizes ? "won a prize" : "a place");
  buffer_add_string(&pile.out, "</main>\n</body>\n</html>\n");
  ok = ok && destination_send(destination, &pile.out);
  buffer_free(&pile.out);
  buffer_free(&pile.line);
  arena_free(&arena);
  return ok;
}
