#include "pages/results/board.h"

#include "base/text/case_fold.h"
#include "pages/even_places.h"
#include "pages/results/ceremony.h"
#include "write/html/html.h"
#include "write/json/emitter.h"

enum { CONTESTS_ON_A_BOARD = 1000, WINNERS_ON_A_BOARD = 1000 };

bool board_make(Board *board, const Standings *standings, bool with_details) {
  *board = (Board){0};
  Listing *listing = &board->listing;
  if (!(with_details ? listing_make : listing_make_public)(listing, standings, false) ||
      !grid_even_places(&listing->grid) || !honours_list(&board->honours, &listing->arena, standings))
    return false;
  listing_narrow(listing, NO_INDEX); /* Its columns are copies of the grid's, whose places have changed. */
  size_t count = standings->scores->entries.contest_count;
  board->bars = arena_array(&listing->arena, count, sizeof(BarScale));
  for (size_t contest = 0; board->bars && contest < count; contest++)
    board->bars[contest] = bars_measure(&listing->grid, standings->ranking.contests[contest]);
  return !listing->arena.failed;
}

void board_free(Board *board) { listing_free(&board->listing); }

/* Unlike json_draft, it writes "" for an empty draft. */
static void write_draft(Json *json, const char *key) {
  if (json->draft.failed) buffer_fail(&json->out);
  json_text(json, key, buffer_text(&json->draft));
  json->draft.size = 0;
}

static bool finish(const Board *board, Json *json, bool ok, const Destination *destination) {
  ok = ok && listing_ok(&board->listing) && destination_send(destination, &json->out);
  json_free(json);
  return ok;
}

/* ---- Columns and contests ---- */

static void write_columns(const Listing *listing, Json *json) {
  static const char *const ROLES[] = {
      [ROLE_PLACE] = "place",         [ROLE_ENTRY] = "name",  [ROLE_DISPLAY] = "name",
      [ROLE_CRITERION] = "criterion", [ROLE_SHOWN] = "shown", [ROLE_PRIZE] = "prize",
      [ROLE_AMOUNT] = "amount",       [ROLE_WAS] = "was",     [ROLE_MOVE] = "move"};
  json_array(json, "columns");
  for (size_t c = 0; c + 1 < listing->count; c++) {
    json_object(json, NULL);
    json_text(json, "label", listing->columns[c].label);
    json_string(json, "role", ROLES[listing->columns[c].role]);
    json_bool(json, "isFigure", listing->headings[c].style == STYLE_FIGURE);
    json_end_object(json);
  }
  json_end_array(json);
}

static void write_contests(const Listing *listing, size_t count, Json *json) {
  const Standings *standings = listing->grid.standings;
  json_array(json, "contests");
  for (size_t contest = 0, row = 0; contest < count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    json_object(json, NULL);
    contest_print_name(&json->draft, standings, contest);
    write_draft(json, "name");
    json_count(json, "firstRow", row);
    json_count(json, "rowCount", span.top_end - span.start);
    json_array(json, "columns");
    for (size_t c = 0; c + 1 < listing->count; c++)
      if (grid_column_is_in(&listing->columns[c], contest)) json_count(json, NULL, c);
    json_end_array(json);
    json_end_object(json);
    row += span.top_end - span.start;
  }
  json_end_array(json);
}

/* ---- Honours ---- */

typedef struct {
  Listing *listing;
  Json *json;
  size_t contest;
  size_t room; /* For further winners. */
} Announcer;

/* The draft holds the prize's name. */
static void begin_honour(const Announcer *announcer) {
  json_object(announcer->json, NULL);
  write_draft(announcer->json, "prize");
  json_count(announcer->json, "contest", announcer->contest);
  json_array(announcer->json, "winners");
}

static void end_honour(const Announcer *announcer) {
  json_end_array(announcer->json);
  json_end_object(announcer->json);
}

static void begin_winner(Announcer *announcer, uint32_t entry) {
  json_object(announcer->json, NULL);
  standings_print_name(announcer->listing->grid.standings, entry, &announcer->json->draft);
  write_draft(announcer->json, "name");
  announcer->room--;
}

static void write_prize(Announcer *announcer, const Honour *winners, size_t count) {
  Json *json = announcer->json;
  const Grid *grid = &announcer->listing->grid;
  award_print_name(winners->award, grid->standings->scores, winners->field, &json->draft);
  begin_honour(announcer);
  for (size_t i = 0; i < count && announcer->room > 0; i++) {
    begin_winner(announcer, winners[i].entry);
    honour_print_rank(&json->draft, &winners[i]);
    write_draft(json, "rank");
    honour_print_amount(&json->draft, grid, &winners[i]);
    write_draft(json, "amount");
    json_end_object(json);
  }
  end_honour(announcer);
}

static void write_step(Announcer *announcer, size_t from, size_t to) {
  Text place = listing_row(announcer->listing, from)[0].text;
  begin_honour(announcer);
  for (size_t at = from; at < to && announcer->room > 0; at++) {
    begin_winner(announcer, standings_entry(announcer->listing->grid.standings, at));
    json_text(announcer->json, "rank", place);
    json_string(announcer->json, "amount", "");
    json_end_object(announcer->json);
  }
  end_honour(announcer);
}

static void write_honours(Board *board, size_t contest_count, Json *json) {
  const Ranking *ranking = &board->listing.grid.standings->ranking;
  Honours rest = board->honours;
  Announcer announcer = {&board->listing, json, 0, WINNERS_ON_A_BOARD};
  json_array(json, "honours");
  for (; announcer.contest < contest_count; announcer.contest++) {
    ContestSpan span = ranking->contests[announcer.contest];
    Ceremony ceremony = ceremony_plan(&board->listing.grid, span, honours_take(&rest, announcer.contest));
    for (size_t at = 0, end = 0; at < ceremony.prizes.count && announcer.room > 0; at = end) {
      end = honours_field_end(&ceremony.prizes, at);
      write_prize(&announcer, &ceremony.prizes.items[at], end - at);
    }
    for (size_t at = span.start, end = 0; at < ceremony.podium_end && announcer.room > 0; at = end) {
      end = ranking_tie_end(ranking, at);
      write_step(&announcer, at, end);
    }
  }
  json_end_array(json);
}

bool board_send(Board *board, const Destination *destination) {
  const Standings *standings = board->listing.grid.standings;
  size_t contest_count = standings->scores->entries.contest_count;
  size_t listed = size_min(contest_count, CONTESTS_ON_A_BOARD);
  Json json = {0};
  json_object(&json, NULL);
  json_text(&json, "title", standings->plan->rules->title);
  write_columns(&board->listing, &json);
  json_count(&json, "rowCount", standings->row_count);
  write_contests(&board->listing, listed, &json);
  json_count(&json, "contestCount", contest_count);
  write_honours(board, listed, &json);
  json_end_object(&json);
  return finish(board, &json, true, destination);
}

/* ---- Rows ---- */

static void write_bar(const Grid *grid, BarScale scale, size_t position, Json *json) {
  Bar bar;
  if (!bar_find(grid, scale, position, &bar)) {
    json_null(json, "bar");
    return;
  }
  json_array(json, "bar");
  json_number(json, NULL, number_decimal(bar.start, 3), 3);
  json_number(json, NULL, number_decimal(bar.length, 3), 3);
  json_end_array(json);
}

static void write_row(Board *board, size_t position, Json *json) {
  Listing *listing = &board->listing;
  const Standings *standings = listing->grid.standings;
  uint32_t contest = entries_contest(&standings->scores->entries, standings_entry(standings, position));
  const DocumentCell *row = listing_row(listing, position);
  json_object(json, NULL);
  json_count(json, "contest", contest);
  json_array(json, "cells");
  for (size_t c = 0; c + 1 < listing->count; c++)
    json_text(json, NULL, grid_column_is_in(&listing->columns[c], contest) ? row[c].text : (Text){0});
  json_end_array(json);
  json_text(json, "note", row[listing->count - 1].text);
  json_count(json, "medal", standings_medal(standings, position));
  write_bar(&listing->grid, board->bars[contest], position, json);
  json_end_object(json);
}

bool board_send_rows(Board *board, size_t from, size_t count, const Destination *destination) {
  const Standings *standings = board->listing.grid.standings;
  Json json = {0};
  bool ok = true;
  json_array(&json, NULL);
  for (size_t row = from; ok && row < standings->row_count && row - from < count; row++) {
    write_row(board, standings_position(standings, row), &json);
    ok = destination_send_some(destination, &json.out);
  }
  json_end_array(&json);
  return finish(board, &json, ok, destination);
}

bool board_find(const Board *board, Text text, size_t *rows, size_t most, size_t *count) {
  const Standings *standings = board->listing.grid.standings;
  Buffer wanted = {0};
  Buffer name = {0};
  Buffer folded = {0};
  case_fold_key(&wanted, text);
  const char *part = buffer_string(&wanted);
  *count = 0;
  for (size_t row = 0; row < standings->row_count && *count < most; row++) {
    name.size = folded.size = 0;
    standings_print_name(standings, standings_entry(standings, standings_position(standings, row)), &name);
    case_fold_key(&folded, buffer_text(&name));
    if (strstr(buffer_string(&folded), part)) rows[(*count)++] = row;
  }
  bool ok = !wanted.failed && !name.failed && !folded.failed;
  buffer_free(&wanted);
  buffer_free(&name);
  buffer_free(&folded);
  return ok;
}
