/* Which names of columns stand for who sent a row, or when. */
#include "base/memory.h"
#include "base/text/case_fold.h"
#include "rules/column_roles.h"

#include <setjmp.h>

#include <cmocka.h>

static void expect(const char *name, bool is_sender) {
  Buffer folded = {0};
  case_fold_name(&folded, text_of(name));
  if (column_names_a_sender(buffer_text(&folded)) != is_sender) fail_msg("%s was mistaken", name);
  buffer_free(&folded);
}

static void senders_are_told_from_entries(void **state) {
  (void)state;
  static const char *const SENDERS[] = {"Judge",          "judge_id",       "Judge’s name",
                                        "Name of judge:", "Your name?",     "Voter",
                                        "Email Address",  "E-Mail-Adresse", "Dirección de correo electrónico",
                                        "Timestamp",      "Zeitstempel",    "Отметка времени",
                                        "タイムスタンプ", "Respondent ID"};
  static const char *const OTHERS[] = {
      "",    "Name", "ID", "Team", "Your team", "Username", "Judge 2", "Best reviewer", "Judges' choice",
      "Time"};
  for (size_t i = 0; i < COUNT_OF(SENDERS); i++) expect(SENDERS[i], true);
  for (size_t i = 0; i < COUNT_OF(OTHERS); i++) expect(OTHERS[i], false);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(senders_are_told_from_entries)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
