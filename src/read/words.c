#include "read/words.h"

#include "read/split.h"

bool words_seek(Words *words, bool *found) {
  for (;;) {
    Text ahead = {0};
    if (!stream_peek(words->stream, 1, &ahead)) return false;
    size_t at = 0;
    for (; at < ahead.size && ascii_is_space(ahead.bytes[at]); at++) {
      words->line += ahead.bytes[at] == '\r' || (ahead.bytes[at] == '\n' && !words->after_return);
      words->after_return = ahead.bytes[at] == '\r';
    }
    stream_skip(words->stream, at);
    *found = at < ahead.size;
    if (*found || ahead.size == 0) return true;
  }
}

static bool ends_word(char c, bool rest_of_line) {
  return rest_of_line ? c == '\n' || c == '\r' : ascii_is_space(c);
}

bool words_take(Words *words, bool rest_of_line, Buffer *out) {
  words->after_return = false;
  for (bool ended = false; !ended;) {
    Text ahead = {0};
    if (!stream_peek(words->stream, 1, &ahead)) return false;
    size_t at = 0;
    while (at < ahead.size && !ends_word(ahead.bytes[at], rest_of_line)) at++;
    ended = at < ahead.size || ahead.size == 0;
    buffer_add(out, (Text){ahead.bytes, at});
    stream_skip(words->stream, at);
    if (out->failed) return false;
    if (out->size > ROW_BYTES_LIMIT)
      return fail_row_too_long(words->diagnostics, input_location(words->input, words->line, 0));
  }
  while (out->size > 0 && ascii_is_space(out->bytes[out->size - 1])) out->size--;
  return true;
}
