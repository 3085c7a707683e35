/* The input is a sheet, perhaps compressed. Neither the scanner nor the place of the cuts may change what is
 * read from it. */
#include "fuzz.h"
#include "unit/read/reading.h"

static bool same(const Buffer *a, const Buffer *b) { return text_equal(buffer_text(a), buffer_text(b)); }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { LONGEST_CHUNK = 61 };
  Text sheet = {(const char *)data, size};
  Setup setup = {.wanted = {"name", "score"}};
  Outcome whole = read_input(sheet, setup);
  setup.options = (SheetOptions){.chunk_bytes = 1 + size % LONGEST_CHUNK, .portable_scanner = true};
  Outcome cut = read_input(sheet, setup);
  fuzz_require(same(&whole.errors, &cut.errors), "cuts change no error");
  fuzz_require(whole.status != PODIUM_OK || (same(&whole.rows, &cut.rows) && same(&whole.label, &cut.label) &&
                                             same(&whole.warnings, &cut.warnings)),
               "cuts change no row and no warning");
  outcome_free(&whole);
  outcome_free(&cut);
  fuzz_rank(text_of(FUZZ_RULES), sheet, sheet);
  return 0;
}
