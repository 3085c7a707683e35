#include "pages/results/board.h"
#include "api/objects.h"
#include "explain/replay.h"

struct podium_board {
  Board board;
  const Standings *standings;
  bool has_details;
};

podium_board *podium_board_new(const podium_standings *standings, bool with_details, podium_error *error) {
  podium_board *board = memory_array(1, sizeof *board);
  if (board) *board = (podium_board){.standings = &standings->standings, .has_details = with_details};
  if (board && board_make(&board->board, board->standings, with_details)) return board;
  podium_board_free(board);
  (void)error_no_memory(error);
  return NULL;
}

void podium_board_free(podium_board *board) {
  if (board) board_free(&board->board);
  memory_free(board);
}

bool podium_board_write(podium_board *board, podium_write_fn *write, void *context, podium_error *error) {
  Diagnostics diagnostics = {0};
  Destination destination = {write, context, .diagnostics = &diagnostics};
  return error_conclude(board_send(&board->board, &destination), &diagnostics, error);
}

bool podium_board_write_rows(podium_board *board, size_t from, size_t count, podium_write_fn *write,
                             void *context, podium_error *error) {
  Diagnostics diagnostics = {0};
  Destination destination = {write, context, .diagnostics = &diagnostics};
  return error_conclude(board_send_rows(&board->board, from, count, &destination), &diagnostics, error);
}

bool podium_board_find(podium_board *board, const char *text, size_t *rows, size_t most, size_t *count,
                       podium_error *error) {
  *count = 0;
  return check_entry_name(text_of(text), error) &&
         (board_find(&board->board, text_of(text), rows, most, count) || error_no_memory(error));
}

static uint32_t entry_of_row(const Standings *standings, size_t row) {
  return standings_entry(standings, standings_position(standings, row));
}

static bool check_row(const Standings *standings, size_t row, podium_error *error) {
  return row < standings->row_count ||
         error_refuse(error, "there is no row %zu; the board has %zu, which count from 0", row,
                      standings->row_count);
}

static bool check_other(const Standings *standings, size_t row, size_t other, podium_error *error) {
  const Entries *entries = &standings->scores->entries;
  if (!check_row(standings, other, error)) return false;
  if (other != row && entries_contest(entries, entry_of_row(standings, row)) ==
                          entries_contest(entries, entry_of_row(standings, other)))
    return true;
  return error_refuse(error, "these are %s, so nothing parts them; choose another entry to compare with",
                      other == row ? "the same entry" : "in different contests");
}

static bool send_explanation(const Standings *standings, size_t row, size_t other,
                             const Destination *destination) {
  bool has_other = other != PODIUM_NEIGHBOURS;
  size_t theirs = has_other ? standings_position(standings, other) : 0;
  ExplainRequest request = {standings_position(standings, row), &theirs, has_other, MOST_ROWS_IN_PROSE};
  Arena arena = {0};
  Document document = {0};
  Buffer out = {0};
  Explanation explanation;
  bool ok = explanation_make(&explanation, &arena, standings, request);
  if (ok) explanation_print_heading(&explanation, &document);
  if (ok) explanation_print(&explanation, &document);
  ok = ok && document_ok(&document);
  if (ok) document_print_html(&out, &document, 2);
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  document_free(&document);
  arena_free(&arena);
  return ok;
}

bool podium_board_write_explanation(podium_board *board, size_t row, size_t other, podium_write_fn *write,
                                    void *context, podium_error *error) {
  const Standings *standings = board->standings;
  if (!board->has_details)
    return error_refuse(error, "an explanation may name judges and marks; make the board with details");
  if (!check_row(standings, row, error) ||
      (other != PODIUM_NEIGHBOURS && !check_other(standings, row, other, error)))
    return false;
  if (!evidence_for(standings, entry_of_row(standings, row)))
    return error_refuse(error,
                        "this entry's rows were not kept; set the tally's option `audit` before reading");
  Diagnostics diagnostics = {0};
  Destination destination = {write, context, .diagnostics = &diagnostics};
  return error_conclude(send_explanation(standings, row, other, &destination), &diagnostics, error);
}
