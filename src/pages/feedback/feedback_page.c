#include "pages/feedback/feedback_page.h"

#include "feedback/scorecard.h"
#include "pages/even_places.h"
#include "write/html/html.h"

static const char STYLESHEET[] = {
#include "feedback.css.inc"
};

typedef struct {
  Feedback *feedback;
  const Standings *standings; /* The public view's. */
  const Grid *grid;
  size_t position;
  uint32_t entry, contest;
  ContestSpan span;
  Buffer *out;
  Buffer text;
  Arena arena;
} Letter;

bool feedback_prepare(Feedback *feedback, const Standings *standings) {
  *feedback = (Feedback){0};
  name_cover_init(&feedback->secrets.names);
  Listing *listing = &feedback->listing;
  bool ok = listing_make_public(listing, standings, false) && grid_even_places(&listing->grid) &&
            honours_list(&feedback->honours, &listing->arena, standings) &&
            secrets_find(&feedback->secrets, &listing->arena, &listing->grid) &&
            field_measure(&feedback->field, &listing->arena, &listing->grid, &feedback->secrets.veil);
  if (ok) honours_sort_by_entry(&feedback->honours);
  return ok;
}

void feedback_free(Feedback *feedback) {
  name_cover_free(&feedback->secrets.names);
  listing_free(&feedback->listing);
}

void feedback_open_page(Buffer *out, const Standings *standings, Text heading, const char *kind) {
  Text title = standings->plan->rules->title;
  page_begin(out, heading, kind, STYLESHEET);
  buffer_add_string(out, "<header>\n<p class=\"kind\">");
  html_add_name(out, title);
  buffer_format(out, "%s%s</p>\n<h1>", title.size > 0 && heading.size > 0 ? " · " : "",
                heading.size > 0 ? kind : "");
  html_add_name(out, heading.size > 0 ? heading : text_of(kind));
  buffer_add_string(out, "</h1>\n</header>\n<main>\n");
}

static void add_covered(Letter *letter, Text text) {
  letter->text.size = 0;
  (void)name_cover_apply(&letter->feedback->secrets.names, text, letter->entry, &letter->text);
  html_add_prose(letter->out, buffer_text(&letter->text));
}

/* ---- The result ---- */

static void print_place(Letter *letter, Text note) {
  const Standings *standings = letter->standings;
  Buffer *out = letter->out;
  if (letter->position >= letter->span.placed_end) {
    buffer_add_string(out, "<p class=\"place\">No place</p>\n<p>");
    add_covered(letter, note);
    buffer_add_string(out, "</p>\n");
    return;
  }
  Number place = standings_place(standings, letter->position);
  int64_t whole = 0;
  buffer_format(out, "<p class=\"place\">%s",
                standings_is_shared(standings, letter->position) ? "Joint " : "");
  if (number_to_whole(place, &whole))
    ordinal_print(out, whole);
  else
    number_print(out, place, 1);
  buffer_format(out, " <small>of %zu</small></p>\n", letter->span.placed_end - letter->span.start);
}

static const GridColumn *column_of_criterion(const Grid *grid, size_t criterion) {
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if (column->role == ROLE_CRITERION && column->index == criterion) return column;
  return NULL;
}

/* The gap is told only where the public page has both values. */
static void print_gap(Letter *letter, const GridColumn *column, size_t above) {
  Number ahead = grid_number(letter->grid, column, above);
  Number ours = grid_number(letter->grid, column, letter->position);
  if (above >= letter->span.top_end || column->format > FORMAT_TIME || number_is_blank(ahead) ||
      number_is_blank(ours))
    return;
  Number gap = number_abs(&letter->arena, number_work(&letter->arena, ahead, '-', ours));
  (void)number_round(&letter->arena, gap, value_places(gap, column->places), ROUND_HALF_AWAY, &gap);
  buffer_add_string(letter->out, ", by ");
  value_print(letter->out, gap, column->format, column->places);
}

static void add_criterion(Letter *letter, size_t criterion) {
  letter->text.size = 0;
  criterion_print(&letter->text, letter->standings->plan, criterion);
  html_add_prose(letter->out, buffer_text(&letter->text));
}

/* What parts the position from the next, one of which is the entry's. */
static void print_parting(Letter *letter, size_t position) {
  uint32_t criterion = ranking_decider(&letter->standings->ranking, position);
  bool is_behind = position < letter->position;
  if (criterion == NO_INDEX || (criterion == 0 && !is_behind)) return;
  const GridColumn *column = column_of_criterion(letter->grid, criterion);
  buffer_add_string(letter->out, criterion == 0 ? "<p>Behind the place above on "
                                 : is_behind    ? "<p>Level with the place above on "
                                                : "<p>Level with the place below on ");
  add_criterion(letter, 0);
  if (criterion > 0)
    buffer_add_string(letter->out,
                      is_behind ? ", and behind on the tie-break " : ", and ahead on the tie-break ");
  if (criterion > 0) add_criterion(letter, criterion);
  if (column && is_behind) print_gap(letter, column, position);
  buffer_add_string(letter->out, ".</p>\n");
}

static void print_neighbours(Letter *letter) {
  const Ranking *ranking = &letter->standings->ranking;
  if (letter->position >= letter->span.placed_end) return;
  size_t first = ranking_tie_start(ranking, letter->span, letter->position);
  if (first > letter->span.start) print_parting(letter, first - 1);
  print_parting(letter, ranking_tie_end(ranking, letter->position) - 1);
}

static void print_prizes(Letter *letter) {
  Buffer *out = letter->out;
  Honours own = honours_of_entry(&letter->feedback->honours, letter->entry);
  if (!grid_has_role(letter->grid, ROLE_PRIZE)) return;
  for (size_t i = 0; i < own.count; i++) {
    buffer_add_string(out, "<p class=\"won\"><b>");
    honour_add_name(out, letter->standings, &own.items[i]);
    if (own.items[i].rank > 0) buffer_add_string(out, own.items[i].is_joint ? ", joint " : ", ");
    if (own.items[i].rank > 0) ordinal_print(out, own.items[i].rank);
    buffer_add_string(out, "</b> <span class=\"amount\">");
    honour_print_amount(out, letter->grid, &own.items[i]);
    buffer_add_string(out, "</span></p>\n");
  }
}

/* The contest, and those of the public page's values that cannot be set beside the field. A column of `show …
 * per` may be headed by a judge or an opponent, so it is left out. */
static void print_particulars(Letter *letter, const DocumentCell *row) {
  const Listing *listing = &letter->feedback->listing;
  Buffer *out = letter->out;
  buffer_add_string(out, "<ul class=\"particulars\">");
  if (letter->standings->plan->contest_key_count > 0) {
    buffer_add_string(out, "<li>");
    html_add_contest(out, letter->standings, letter->contest);
    buffer_add_string(out, "</li>");
  }
  for (size_t c = listing->naming_count; c + 1 < listing->count; c++) {
    const GridColumn *column = &listing->columns[c];
    bool is_measured =
        column->format <= FORMAT_TIME && grid_is_figure(letter->grid, column, letter->position);
    if ((column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) || column->is_in_contest ||
        is_measured || row[c].text.size == 0)
      continue;
    buffer_add_string(out, "<li><small>");
    html_add_prose(out, column->label);
    buffer_add_string(out, "</small> ");
    add_covered(letter, row[c].text);
    buffer_add_string(out, "</li>");
  }
  buffer_add_string(out, "</ul>\n");
}

static void print_result(Letter *letter) {
  Listing *listing = &letter->feedback->listing;
  listing_narrow(listing, letter->contest);
  const DocumentCell *row = listing_row(listing, letter->position);
  print_particulars(letter, row);
  buffer_format(letter->out, "<section%s><div class=\"card result\">\n",
                html_medal(standings_medal(letter->standings, letter->position)));
  print_place(letter, row[listing->count - 1].text);
  print_prizes(letter);
  print_neighbours(letter);
  buffer_add_string(letter->out, "</div></section>\n");
}

/* ---- Beside the field ---- */

static void print_value(Letter *letter, const Yardstick *yardstick, Number value, int places) {
  const GridColumn *column = yardstick->column;
  if (column && column->is_fixed) {
    value_print_fixed(letter->out, value, yardstick->format,
                      places > column->places ? places : column->places);
    return;
  }
  (void)number_round(&letter->arena, value, value_places(value, places), ROUND_HALF_AWAY, &value);
  value_print(letter->out, value, yardstick->format, places);
}

/* The dot stands by how many the entry passes, and not by its value, so the drawing tells nothing of the
 * others'. */
static void print_standing(Letter *letter, const Yardstick *yardstick, FieldStanding standing) {
  const GridColumn *column = yardstick->column;
  bool is_criterion = column && column->role == ROLE_CRITERION;
  bool is_lowest =
      is_criterion && letter->standings->plan->outputs[column->index].direction == DIRECTION_LOWEST;
  size_t others = standing.count - 1;
  size_t passed = is_lowest ? standing.above : standing.below;
  size_t level = others - standing.above - standing.below;
  if (others == 0) return;
  buffer_format(letter->out,
                "<span class=\"track\" aria-hidden=\"true\"><i style=\"--at:%zu\"></i></span><small>",
                (100 * passed + 50 * level) / others);
  if (level == others)
    buffer_add_string(letter->out, others > 1 ? "level with all the others" : "level with the other");
  else
    buffer_format(letter->out, "%s %zu of %zu", is_criterion ? "better than" : "higher than", passed, others);
  if (level > 0 && level < others) buffer_format(letter->out, ", level with %zu", level);
  buffer_add_string(letter->out, "</small>");
}

static void print_yardstick(Letter *letter, const Yardstick *yardstick) {
  Buffer *out = letter->out;
  Number value = yardstick->values[letter->entry];
  FieldStanding standing = field_standing(yardstick, &letter->arena, letter->standings, letter->entry);
  int places = yardstick->column ? yardstick->column->places : PLACES_IN_TABLES;
  buffer_add_string(out, "<tr><th scope=\"row\">");
  html_add_prose(out, yardstick->label);
  buffer_add_string(out, "</th><td class=\"figure\"><b>");
  print_value(letter, yardstick, value, places);
  buffer_add_string(out, "</b></td><td class=\"figure\">");
  if (!number_is_blank(standing.median)) print_value(letter, yardstick, standing.median, places);
  buffer_add_string(out, "</td><td>");
  if (letter->position < letter->span.placed_end) print_standing(letter, yardstick, standing);
  buffer_add_string(out, "</td></tr>\n");
}

static void print_field(Letter *letter) {
  const Yardsticks *field = &letter->feedback->field;
  Buffer *out = letter->out;
  size_t printed = 0;
  bool has_marks = false;
  for (size_t i = 0; i < field->count; i++) {
    const Yardstick *yardstick = &field->items[i];
    if (number_is_blank(yardstick->values[letter->entry])) continue;
    if (printed++ == 0)
      buffer_add_string(
          out,
          "<h2>Beside the field</h2>\n<div class=\"card field\"><table><thead><tr><td></td>"
          "<th scope=\"col\" class=\"figure\">this entry</th><th scope=\"col\" class=\"figure\">median</th>"
          "<th scope=\"col\">among the others</th></tr></thead>\n<tbody>");
    if (!yardstick->column && !has_marks && field->has_means)
      buffer_add_string(out, "<tr><th colspan=\"4\" class=\"group\">On average</th></tr>\n");
    has_marks |= !yardstick->column;
    print_yardstick(letter, yardstick);
  }
  if (printed > 0) buffer_add_string(out, "</tbody></table></div>\n");
}

/* ---- The comments and the working ---- */

static void print_comments(Buffer *out, const Scorecard *card) {
  if (card->comment_count > 0) buffer_add_string(out, "<h2>Comments</h2>\n");
  for (size_t i = 0; i < card->comment_count; i++) {
    const Comment *comment = &card->comments[i];
    bool opens = i == 0 || comment->judge == 0 || comment->judge != comment[-1].judge;
    if (opens) buffer_add_string(out, "<div class=\"card comment\">");
    if (opens && comment->judge > 0) buffer_format(out, "<h3>Judge %zu</h3>", comment->judge);
    if (comment->heading.size > 0) {
      buffer_add_string(out, "<small>");
      html_add_prose(out, comment->heading);
      buffer_add_string(out, "</small>");
    }
    buffer_add_string(out, "<blockquote dir=\"auto\">");
    html_add_lines(out, comment->text);
    buffer_add_string(out, "</blockquote>");
    if (i + 1 == card->comment_count || comment->judge == 0 || comment->judge != comment[1].judge)
      buffer_add_string(out, "</div>\n");
  }
}

static void print_working(Buffer *out, const Scorecard *card) {
  if (card->working.block_count == 0) return;
  buffer_add_string(out, "<h2>How its values were reached</h2>\n<div class=\"card prose\">\n");
  document_print_html(out, &card->working, 2);
  buffer_add_string(out, "</div>\n");
  if (card->numbers_judges)
    buffer_add_string(out, "<p class=\"aside\">Judges are numbered by their marks, anew for each entry. A "
                           "number does not say who the judge is.</p>\n");
}

size_t feedback_print_page(Buffer *out, Feedback *feedback, size_t position) {
  const Standings *standings = feedback->listing.grid.standings;
  uint32_t entry = standings_entry(standings, position);
  uint32_t contest = entries_contest(&standings->scores->entries, entry);
  Letter letter = {feedback,
                   standings,
                   &feedback->listing.grid,
                   position,
                   entry,
                   contest,
                   standings->ranking.contests[contest],
                   .out = out};
  Scorecard card;
  secrets_claim_names(&feedback->secrets, standings, entry);
  bool ok = scorecard_make(&card, &letter.arena, standings, &feedback->secrets, entry);
  standings_print_name(standings, entry, &letter.text);
  feedback_open_page(out, standings, buffer_text(&letter.text), "Feedback");
  print_result(&letter);
  print_field(&letter);
  if (ok) print_comments(out, &card);
  if (ok) print_working(out, &card);
  page_close(out, standings, FOOT_BARE);
  if (!ok || letter.arena.failed || letter.text.failed || !listing_ok(&feedback->listing) ||
      !name_cover_ok(&feedback->secrets.names))
    buffer_fail(out);
  document_free(&card.working);
  buffer_free(&letter.text);
  arena_free(&letter.arena);
  return card.covered_names;
}
