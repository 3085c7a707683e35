/* The input is JSON or JSON Lines. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text sheet = {(const char *)data, size};
  fuzz_rank(text_of(FUZZ_RULES), sheet, sheet);
  return 0;
}
