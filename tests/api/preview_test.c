/* A look at the top of a sheet. */
#include "run.h"

static podium_preview *look(Run *run, podium_input *input, size_t rows) {
  podium_preview *preview = podium_tally_preview(run->tally, input, rows, run->error);
  assert_worked(run, preview != NULL);
  return preview;
}

static void it_shows_the_header_that_was_found_and_the_first_rows(void **state) {
  Run *run = start(state, "entry team\nrank by score\n");
  const char *sheet = "Spring fair\n\nteam;score;note\n\"Ash; Elm\";7,5;\n\nBirch;8;late\nCedar;9;\n";
  podium_preview *preview = look(run, input_of(sheet), 2);
  assert_string_equal(preview->file, "sheet");
  assert_int_equal(preview->tab_count, 0);
  assert_int_equal(preview->header_line, 3);
  assert_int_equal(preview->column_count, 3);
  assert_string_equal(preview->columns[1].name, "score");
  assert_true(preview->columns[1].is_numeric && !preview->columns[0].is_numeric);
  assert_int_equal(preview->row_count, 2);
  assert_true(preview->has_more_rows);
  assert_string_equal(preview->rows[0].cells[0], "Ash; Elm");
  assert_string_equal(preview->rows[0].cells[2], "");
  assert_int_equal(preview->rows[1].line, 6);
  podium_preview_free(preview);

  preview = look(run, input_of(sheet), 3);
  assert_false(preview->has_more_rows);
  podium_preview_free(preview);
  read_text(run, sheet);
  assert_failed(run, podium_tally_preview(run->tally, input_of(sheet), 1, run->error), PODIUM_BAD_REQUEST,
                "bad-request");
  assert_worked(run, try_finish(run));
  assert_int_equal(podium_standings_row_count(run->standings), 3);
}

static void it_lists_a_workbooks_tabs_and_shows_the_chosen_one(void **state) {
  static const char path[] = "tests/data/regatta-libreoffice.xlsx";
  Run *run = start(state, "");
  podium_preview *first = look(run, podium_input_new_file(path), 1);
  assert_true(first->tab_count > 1);
  const char *other = first->tabs[strcmp(first->tab, first->tabs[0].name) == 0].name;
  set(run, "sheet", other);
  podium_preview *second = look(run, podium_input_new_file(path), 1);
  assert_string_equal(second->tab, other);
  assert_string_not_equal(second->tab, first->tab);
  podium_preview_free(first);
  podium_preview_free(second);
}

static void it_shows_a_sheet_that_the_rules_do_not_fit(void **state) {
  Run *run = start(state, "entry team\nrank by points\n");
  podium_preview *preview = look(run, input_of("[{\"team\": \"Ash\", \"score\": 7}]"), 5);
  assert_int_equal(preview->column_count, 2);
  assert_string_equal(preview->rows[0].cells[1], "7");
  podium_preview_free(preview);
  preview = look(run, input_of("[]"), 5);
  assert_int_equal(preview->row_count, 0);
  podium_preview_free(preview);
}

static void a_bad_row_is_listed_and_a_bad_file_fails(void **state) {
  Run *run = start(state, "entry team\nrank by score\n");
  assert_failed(run, podium_tally_preview(run->tally, input_of("%PDF-1.7\n"), 5, run->error), PODIUM_BAD_DATA,
                "unreadable-format");
  podium_preview *preview = look(run, input_of("team,score\nAsh,7,5\nElm,8\n"), 5);
  assert_int_equal(preview->row_count, 1);
  assert_string_equal(podium_preview_diagnostic(preview, 0)->code, "extra-cells");
  assert_int_equal(podium_preview_diagnostic(preview, 0)->line, 2);
  assert_null(podium_preview_diagnostic(preview, 1));
  podium_preview_free(preview);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(it_shows_the_header_that_was_found_and_the_first_rows),
      TEST(it_lists_a_workbooks_tabs_and_shows_the_chosen_one),
      TEST(it_shows_a_sheet_that_the_rules_do_not_fit),
      TEST(a_bad_row_is_listed_and_a_bad_file_fails),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
