/* Checking one row: it is tallied as a sheet by itself, and only what no other row could mend is reported. */
#include "api/objects.h"

static bool is_fault_of_one_row(const char *code) {
  static const char *const CODES[] = {"row-fails-check", "not-a-number", "decimal-mark", "blank-entry",
                                      "not-on-roster"};
  return text_is_among(text_of(code), CODES, COUNT_OF(CODES));
}

static bool check(Tally *inner, Arena *scratch, const char *const *headings, const char *const *cells,
                  size_t count) {
  Diagnostics *diagnostics = &inner->diagnostics;
  if (!tally_add_texts(inner, scratch, headings, count) || !tally_add_texts(inner, scratch, cells, count) ||
      diagnostics_status(diagnostics) != PODIUM_OK)
    return false;
  tally_log(inner)->diagnostics.admits_code = is_fault_of_one_row;
  bool is_finished = tally_finish(inner);
  tally_collect_diagnostics(inner);
  if (diagnostics->failure.message && !is_fault_of_one_row(diagnostics->failure.code)) {
    diagnostics_drop_failure(diagnostics);
    is_finished = true;
  }
  return is_finished && diagnostics_status(diagnostics) == PODIUM_OK;
}

bool podium_tally_check_row(podium_tally *tally, const char *const *headings, const char *const *cells,
                            size_t count, podium_error *error) {
  if (!check_not_begun(tally, "rows must be checked", error)) return false;
  Tally inner = tally_for_a_look(tally);
  tally_enter(tally);
  Arena scratch = {0};
  bool ok = tally_leave(tally, &inner, check(&inner, &scratch, headings, cells, count), error);
  arena_free(&scratch);
  tally_free(&inner);
  return ok;
}
