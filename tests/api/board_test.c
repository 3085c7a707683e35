/* Boards through podium.h. In what is expected, ' stands for ". */
#include "api/run.h"

#include <stdio.h>

typedef struct {
  char text[8000];
} Written;

static bool take(void *context, const char *bytes, size_t size) {
  Written *written = context;
  size_t at = strlen(written->text);
  assert_true(at + size < sizeof written->text);
  for (size_t i = 0; i < size; i++) written->text[at + i] = (char)(bytes[i] == '"' ? '\'' : bytes[i]);
  return true;
}

static podium_board *board_of(void **state, const char *rules, const char *sheet, bool with_details) {
  Run *run = start(state, rules);
  set(run, "audit", "yes");
  read_text(run, sheet);
  assert_worked(run, try_finish(run));
  podium_board *board = podium_board_new(run->standings, with_details, run->error);
  assert_worked(run, board);
  return board;
}

static Written outline_of(podium_board *board) {
  Written written = {""};
  assert_true(podium_board_write(board, take, &written, NULL));
  return written;
}

static Written rows_of(podium_board *board, size_t from, size_t count) {
  Written written = {""};
  assert_true(podium_board_write_rows(board, from, count, take, &written, NULL));
  return written;
}

static void assert_has(Written written, const char *part) {
  if (!strstr(written.text, part)) fail_msg("%s lacks %s", written.text, part);
}

static const char HEATS[] = "heat,name,score,age\nEast,Ada,8,30\nEast,Ben,8,20\nEast,Cy,1,20\nWest,<b>Éva,2."
                            "5,9\nWest,Flo,-2.5,9\nWest,Gus,-4,9\n";

static void test_rows_are_those_that_top_prints(void **state) {
  podium_board *board =
      board_of(state, "contest heat\nentry name\nrank by score\nthen age\ntop 2", HEATS, true);
  assert_has(
      outline_of(board),
      "'rowCount': 4, 'contests': [{'name': 'East', 'firstRow': 0, 'rowCount': 2, 'columns': [0, 1, 2, 3]}, "
      "{'name': 'West', 'firstRow': 2, 'rowCount': 2, 'columns': [0, 1, 2, 3]}], 'contestCount': 2");
  assert_string_equal(rows_of(board, 0, 1).text,
                      "[{'contest': 0, 'cells': ['1', 'Ada', '8.0', '30'], 'note': 'ahead on age: 30 to 20', "
                      "'medal': 1, 'bar': [0, 1]}]");
  assert_string_equal(
      rows_of(board, 3, SIZE_MAX).text,
      "[{'contest': 1, 'cells': ['2', 'Flo', '-2.5', '9'], 'note': '', 'medal': 2, 'bar': [0, 0.5]}]");
  assert_string_equal(rows_of(board, SIZE_MAX, 5).text, "[]");
  podium_board_free(board);
}

static void test_a_podium_follows_prizes_that_are_not_for_the_leaders(void **state) {
  podium_board *board =
      board_of(state, "entry name\nrank by score\nprize \"Young\" top 1 where age < 10\ntop 3", HEATS, true);
  assert_has(outline_of(board),
             "'honours': [{'prize': 'Young', 'contest': 0, 'winners': [{'name': '<b>Éva', 'rank': '', "
             "'amount': ''}]}, {'prize': '', 'contest': 0, 'winners': [{'name': 'Ada', 'rank': '=1', "
             "'amount': ''}, {'name': 'Ben', 'rank': '=1', 'amount': ''}]}, {'prize': '', 'contest': 0, "
             "'winners': [{'name': '<b>Éva', 'rank': '3', 'amount': ''}]}]}");
  podium_board_free(board);
}

static void test_a_public_board_holds_back_what_the_page_does(void **state) {
  Run *run = *state;
  podium_board *board = board_of(state, "entry name\njudge judge\nrank by sum(mark where judge = \"Ines\")",
                                 "name,judge,mark\nAda,Ines,1\nBen,Ines,2\n", false);
  assert_null(strstr(outline_of(board).text, "Ines"));
  assert_failed(run,
                podium_board_write_explanation(board, 0, PODIUM_NEIGHBOURS, take, &(Written){""}, run->error),
                PODIUM_BAD_REQUEST, "bad-request");
  podium_board_free(board);
  board = podium_board_new(run->standings, true, NULL);
  assert_has(outline_of(board), "Ines");
  podium_board_free(board);
}

static void test_rows_are_found_and_explained_by_their_numbers(void **state) {
  Run *run = *state;
  podium_board *board = board_of(state, "contest heat\nentry name\nrank by score\ntop 2", HEATS, true);
  size_t rows[2];
  size_t count = 0;
  assert_true(podium_board_find(board, "éV", rows, 2, &count, NULL));
  assert_int_equal(count, 1);
  assert_int_equal(rows[0], 2);
  Written html = {""};
  assert_true(podium_board_write_explanation(board, 2, 3, take, &html, NULL));
  assert_has(html, "&lt;b&gt;Éva");
  assert_has(html, "Flo");
  const size_t refused[][2] = {{4, PODIUM_NEIGHBOURS}, {0, 4}, {0, 0}, {0, 2}};
  for (size_t i = 0; i < 4; i++)
    assert_failed(
        run, podium_board_write_explanation(board, refused[i][0], refused[i][1], take, &html, run->error),
        PODIUM_BAD_REQUEST, "bad-request");
  podium_board_free(board);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(test_rows_are_those_that_top_prints),
      TEST(test_a_podium_follows_prizes_that_are_not_for_the_leaders),
      TEST(test_a_public_board_holds_back_what_the_page_does),
      TEST(test_rows_are_found_and_explained_by_their_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
