/* The input is the parts of a workbook: each is a line with its name, then its XML, then a form feed. They
 * are zipped here, because a change to a zip itself seldom gets past its checksums. An input that begins with
 * PK is a zip already. */
#include "fuzz.h"

#include <string.h>
#include <zlib.h>

static void add_integer(Buffer *out, uint64_t value, int bytes) {
  for (int i = 0; i < bytes; i++, value >>= 8) buffer_add_byte(out, (char)value);
}

/* What a part's own header and its line in the directory have in common. It is stored, not deflated. */
static void add_description(Buffer *out, Text name, Text content) {
  add_integer(out, 10, 10);
  add_integer(out, crc32_z(0, (const Bytef *)content.bytes, content.size), 4);
  add_integer(out, content.size, 4);
  add_integer(out, content.size, 4);
  add_integer(out, name.size, 2);
  add_integer(out, 0, 2);
}

static Text take_until(Text *rest, char end) {
  const char *found = memchr(rest->bytes, end, rest->size);
  Text taken = text_slice(*rest, 0, found ? (size_t)(found - rest->bytes) : rest->size);
  *rest = text_slice(*rest, taken.size + (found != NULL), rest->size);
  return taken;
}

static void zip_parts(Text parts, Buffer *zip) {
  Buffer directory = {0};
  size_t count = 0;
  for (; parts.size > 0; count++) {
    Text name = take_until(&parts, '\n');
    Text content = take_until(&parts, '\f');
    buffer_add_string(&directory, "PK\1\2\12\3");
    add_description(&directory, name, content);
    add_integer(&directory, 0, 10);
    add_integer(&directory, zip->size, 4);
    buffer_add(&directory, name);
    buffer_add_string(zip, "PK\3\4");
    add_description(zip, name, content);
    buffer_add(zip, name);
    buffer_add(zip, content);
  }
  size_t start = zip->size;
  buffer_add_buffer(zip, &directory);
  buffer_add_string(zip, "PK\5\6");
  add_integer(zip, 0, 4);
  add_integer(zip, count, 2);
  add_integer(zip, count, 2);
  add_integer(zip, directory.size, 4);
  add_integer(zip, start, 4);
  add_integer(zip, 0, 2);
  buffer_free(&directory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text input = {(const char *)data, size};
  Buffer zip = {0};
  if (text_starts_with(input, "PK"))
    buffer_add(&zip, input);
  else
    zip_parts(input, &zip);
  fuzz_rank(text_of(FUZZ_RULES), buffer_text(&zip), buffer_text(&zip));
  buffer_free(&zip);
  return 0;
}
