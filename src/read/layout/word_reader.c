#include "read/layout/word_reader.h"

#include "read/delimited/classify.h"
#include "read/delimited/split.h"

/* A word is a few bytes, so the call that may refill is made only when nothing is left. */
static inline bool peek(Stream *stream, Text *ahead) {
  *ahead = text_slice(buffer_text(&stream->ahead), stream->taken, stream->ahead.size);
  return ahead->size > 0 || stream_peek(stream, 1, ahead);
}

bool word_reader_seek(WordReader *words, bool *found) {
  for (;;) {
    Text ahead = {0};
    if (!peek(words->stream, &ahead)) return false;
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

/* Eight bytes at a time, since the padding allows it and a word's length cannot be predicted. */
static size_t word_length(Text text, bool rest_of_line) {
  for (size_t at = 0; at < text.size; at += sizeof(uint64_t)) {
    for (uint64_t low = word_below(load_word(text.bytes + at), ' ' + 1); low; low &= low - 1) {
      size_t end = at + (size_t)__builtin_ctzll(low) / 8;
      if (end >= text.size) return text.size;
      char c = text.bytes[end];
      if (rest_of_line ? c == '\n' || c == '\r' : ascii_is_space(c)) return end;
    }
  }
  return text.size;
}

bool word_reader_take(WordReader *words, bool rest_of_line, Buffer *out) {
  words->after_return = false;
  for (bool ended = false; !ended;) {
    Text ahead = {0};
    if (!peek(words->stream, &ahead)) return false;
    size_t at = word_length(ahead, rest_of_line);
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
