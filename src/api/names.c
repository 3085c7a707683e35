#include "base/text/names.h"
#include "base/text/case_fold.h"

#include <podium.h>

size_t podium_name_distance(const char *a, const char *b) { return names_distance(text_of(a), text_of(b)); }

bool podium_name_fold(const char *name, podium_text *text) {
  Buffer folded = {.bytes = text->bytes, .capacity = text->capacity};
  case_fold_key(&folded, text_of(name));
  (void)buffer_string(&folded);
  *text = (podium_text){folded.bytes, folded.size, folded.capacity};
  return !folded.failed;
}
