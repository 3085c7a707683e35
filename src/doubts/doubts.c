#include "doubts/doubts.h"

#include "doubts/checks.h"

static DoubtCheck *const CHECKS[DOUBT_COUNT] = {
#define DOUBT(name, code, status, allowance, check, ...) check,
#include "rules/doubt_table.h"
#undef DOUBT
};

/* The first doubt that stops ends the inquiry, since it may well be the cause of those that follow. */
bool doubts_check(Tally *tally, const Standings *standings) {
  Inquiry inquiry;
  inquiry_init(&inquiry, tally, standings);
  bool ok = true;
  for (; ok && inquiry.doubt < DOUBT_COUNT; inquiry.doubt++) {
    if (CHECKS[inquiry.doubt] && !rules_allow(tally->rules, inquiry.doubt)) CHECKS[inquiry.doubt](&inquiry);
    inquiry.diagnostics->out_of_memory |= !inquiry_ok(&inquiry);
    ok = diagnostics_status(inquiry.diagnostics) == PODIUM_OK;
  }
  inquiry_free(&inquiry);
  return ok;
}
