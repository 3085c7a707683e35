#include "read/delimited/cutter.h"

#include "read/delimited/split.h"

/* A row at the limit, its CRLF, and the byte that shows a CR to stand alone. */
enum { LONGEST_UNCUT = ROW_BYTES_LIMIT + 2, GLANCE_BYTES = 4096 };

/* Reads at least as much again as the buffer holds, so that a long row is looked over only a few times. */
static bool read_more(Cutter *cutter, Buffer *buffer, size_t least) {
  size_t wanted = size_max(least, size_min(buffer->size, ROW_BYTES_LIMIT / 4));
  size_t got = 0;
  char *into = buffer_room(buffer, wanted);
  if (!into || !stream_read(cutter->stream, into, wanted, &got)) return false;
  buffer->size += got;
  cutter->ended = got < wanted;
  return true;
}

/* Reads on until it is known whether a filled row follows. Empty rows are dropped on the way, so any number
 * of them takes no memory. */
static bool look_ahead(Cutter *cutter, Chunk *cut) {
  Buffer *rest = &cutter->rest;
  while (!delimited_has_content(buffer_text(rest), cutter->dialect.separator)) {
    size_t whole = scan_whole_rows(buffer_text(rest), cutter->dialect);
    if (whole > 0) {
      cut->empty_lines += delimited_count_line_ends((Text){rest->bytes, whole});
      rest->size -= whole;
      memmove(rest->bytes, rest->bytes + whole, rest->size);
    }
    if (rest->size > LONGEST_UNCUT) return true;
    cut->is_last = cutter->ended;
    if (cut->is_last) return true;
    if (!read_more(cutter, rest, size_min(cutter->chunk_bytes, GLANCE_BYTES))) return false;
  }
  return true;
}

bool cutter_next(Cutter *cutter, Buffer *chunk, Chunk *cut) {
  *cut = (Chunk){0};
  chunk->size = 0;
  buffer_add(chunk, buffer_text(&cutter->rest));
  cutter->rest.size = 0;
  size_t whole = 0;
  while (whole == 0) {
    if (!cutter->ended && !read_more(cutter, chunk, cutter->chunk_bytes)) return false;
    cut->is_last = cutter->ended;
    if (cut->is_last) return !chunk->failed;
    whole = scan_whole_rows(buffer_text(chunk), cutter->dialect);
    if (whole == 0 && chunk->size > LONGEST_UNCUT) {
      *cut = (Chunk){.is_last = true, .is_endless = true};
      chunk->size = 0;
      return true;
    }
  }
  buffer_add(&cutter->rest, text_slice(buffer_text(chunk), whole, chunk->size));
  chunk->size = whole;
  return !cutter->rest.failed && look_ahead(cutter, cut);
}
