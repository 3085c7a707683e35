/* The standings as GitHub's Markdown tables, padded so that they also read well where they are not rendered.
 */
#include "base/text/display.h"
#include "write/listing.h"

enum { WIDEST_PADDING = 40, NARROWEST_RULE = 3 };

typedef struct {
  Listing listing;
  size_t *widths;
  size_t count; /* Of the contest's columns: its notes are left out where there are none. */
  Buffer shown, escaped;
} Markdown;

static bool is_alphanumeric(char c) {
  return ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z');
}

/* It lasts until the next call. Entities stand for what older Markdown cannot escape with a backslash. */
static Text escape(Markdown *markdown, Text text) {
  Buffer *out = &markdown->escaped;
  out->size = markdown->shown.size = 0;
  display_add(&markdown->shown, text);
  text = buffer_text(&markdown->shown);
  for (size_t i = 0; i < text.size; i++) {
    char c = text.bytes[i];
    bool joins_words = c == '_' && i > 0 && i + 1 < text.size && is_alphanumeric(text.bytes[i - 1]) &&
                       is_alphanumeric(text.bytes[i + 1]);
    if (!joins_words && strchr("\\`*_[]|~#$", c)) buffer_add_byte(out, '\\');
    if (strchr("<>&", c))
      buffer_add_string(out, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
    else
      buffer_add_byte(out, c);
  }
  return buffer_text(out);
}

static void measure(Markdown *markdown, const DocumentCell *row) {
  for (size_t c = 0; c < markdown->count; c++)
    markdown->widths[c] =
        size_max(markdown->widths[c], size_min(display_width(escape(markdown, row[c].text)), WIDEST_PADDING));
}

static bool is_figures(const Markdown *markdown, size_t column) {
  return markdown->listing.headings[column].style == STYLE_FIGURE;
}

static void print_row(Buffer *out, Markdown *markdown, const DocumentCell *row) {
  for (size_t c = 0; c < markdown->count; c++) {
    Text text = escape(markdown, row[c].text);
    size_t spare = markdown->widths[c] - size_min(markdown->widths[c], display_width(text));
    buffer_add_byte(out, '|');
    buffer_repeat(out, ' ', 1 + (is_figures(markdown, c) ? spare : 0));
    buffer_add(out, text);
    buffer_repeat(out, ' ', 1 + (is_figures(markdown, c) ? 0 : spare));
  }
  buffer_add_string(out, "|\n");
}

static void print_headings(Buffer *out, Markdown *markdown) {
  print_row(out, markdown, markdown->listing.headings);
  for (size_t c = 0; c < markdown->count; c++) {
    buffer_add_string(out, "| ");
    buffer_repeat(out, '-', markdown->widths[c] - 1);
    buffer_add_string(out, is_figures(markdown, c) ? ": " : "- ");
  }
  buffer_add_string(out, "|\n");
}

static void print_heading(Buffer *out, Markdown *markdown, const char *mark, Text text) {
  if (text.size == 0) return;
  buffer_add_string(out, mark);
  buffer_add(out, escape(markdown, text));
  buffer_add_string(out, "\n\n");
}

static bool send_contest(Buffer *out, Markdown *markdown, size_t contest, const Destination *destination) {
  Listing *listing = &markdown->listing;
  ContestSpan span = listing->grid.standings->ranking.contests[contest];
  if (contest > 0) buffer_add_byte(out, '\n');
  print_heading(out, markdown, "## ", listing_contest(listing, contest));
  listing_narrow(listing, contest);
  markdown->count = listing->count - (listing_has_notes(listing, contest) ? 0 : 1);
  for (size_t c = 0; c < markdown->count; c++) markdown->widths[c] = NARROWEST_RULE;
  measure(markdown, listing->headings);
  for (size_t at = span.start; at < span.top_end; at++) measure(markdown, listing_row(listing, at));
  if (span.start < span.top_end)
    print_headings(out, markdown);
  else
    buffer_format(out, "%s\n", listing_why_empty(span));
  bool ok = true;
  for (size_t at = span.start; ok && at < span.top_end; at++) {
    print_row(out, markdown, listing_row(listing, at));
    ok = destination_send_some(destination, out);
  }
  return ok;
}

bool write_markdown(const Standings *standings, const Destination *destination) {
  Markdown markdown = {0};
  Buffer out = {0};
  bool ok = listing_make(&markdown.listing, standings, destination->why) &&
            (markdown.widths = arena_array(&markdown.listing.arena, markdown.listing.count, sizeof(size_t)));
  print_heading(&out, &markdown, "# ", standings->plan->rules->title);
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&out, &markdown, contest, destination);
  ok = ok && listing_ok(&markdown.listing) && !markdown.shown.failed && !markdown.escaped.failed &&
       destination_send(destination, &out);
  buffer_free(&out);
  buffer_free(&markdown.shown);
  buffer_free(&markdown.escaped);
  listing_free(&markdown.listing);
  return ok;
}
