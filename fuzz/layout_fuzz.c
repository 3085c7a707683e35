/* The input is given to each built-in rule set, and so to each layout. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text sheet = {(const char *)data, size};
  for (size_t i = 0; podium_builtin_name(i); i++)
    fuzz_rank(text_of(podium_builtin_text(podium_builtin_name(i))), sheet, sheet);
  return 0;
}
