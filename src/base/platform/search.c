#include "base/platform/search.h"

bool search_holds(Text text, Text part) {
  return part.size == 0 || (text.size > 0 && memmem(text.bytes, text.size, part.bytes, part.size));
}

const char *search_last(Text text, char byte) {
  return text.size > 0 ? memrchr(text.bytes, byte, text.size) : NULL;
}
