#include "read/json/json_cutter.h"

#include "base/memory.h"

/* A row that begins as the known one does is the better guess, as the others may be objects within rows. It
 * is looked for only so far before the last of those. */
enum { SEARCHED_BYTES = 32 << 10 };

JsonOpening json_opening_of(Text row, bool is_in_list) {
  JsonOpening opening = {.size = size_min(row.size, sizeof opening.bytes), .is_in_list = is_in_list};
  memcpy(opening.bytes, row.bytes, opening.size);
  const char *colon = row.bytes[0] == '{' ? memchr(row.bytes, ':', opening.size) : row.bytes;
  if (colon) opening.size = (size_t)(colon + 1 - row.bytes);
  return opening;
}

/* Takes the last byte but for white space off the text, and says whether it is this one. */
static bool drop_last(Text *text, char byte) {
  while (text->size > 0 && ascii_is_space(text->bytes[text->size - 1])) text->size--;
  return text->size > 0 && text->bytes[--text->size] == byte;
}

static bool may_end_with_row(const JsonOpening *opening, Text text) {
  return (!opening->is_in_list || drop_last(&text, ',')) &&
         drop_last(&text, opening->bytes[0] == '{' ? '}' : ']');
}

static size_t find_cut(const JsonOpening *opening, Text text) {
  size_t last = text.size;
  for (size_t at = text.size; opening->size > 0 && at-- > 0;) {
    if (text.bytes[at] != opening->bytes[0] || !may_end_with_row(opening, text_slice(text, 0, at))) continue;
    bool is_alike =
        opening->size <= text.size - at && memcmp(text.bytes + at, opening->bytes, opening->size) == 0;
    if (is_alike || !opening->is_in_list) return at;
    if (last == text.size) last = at;
    if (last - at > SEARCHED_BYTES) break;
  }
  return last;
}

bool json_cutter_next(JsonCutter *cutter, Buffer *chunk) {
  chunk->size = 0;
  buffer_add(chunk, buffer_text(&cutter->rest));
  cutter->rest.size = 0;
  size_t got = 0;
  char *into = buffer_room(chunk, cutter->chunk_bytes);
  if (!into || !stream_read(cutter->stream, into, cutter->chunk_bytes, &got)) return false;
  chunk->size += got;
  cutter->ended = got < cutter->chunk_bytes;
  size_t cut = cutter->ended ? chunk->size : find_cut(&cutter->opening, buffer_text(chunk));
  buffer_add(&cutter->rest, text_slice(buffer_text(chunk), cut, chunk->size));
  chunk->size = cut;
  return !cutter->rest.failed;
}
