#include "event/csv.h"

#include <string.h>

static void add(Bytes *out, const char *text) { (void)bytes_write(out, text, strlen(text)); }

/* Excel takes a file for UTF-8 only if it begins with a byte order mark. A space keeps a spreadsheet from
 * taking text for a formula, and podium passes over it. A line end becomes a space too, so that no remark can
 * look like rows. */
void csv_add_cell(Bytes *out, const char *text) {
  add(out, out->size == 0 ? "\xEF\xBB\xBF" : out->bytes[out->size - 1] == '\n' ? "" : ",");
  const char *digits = text + (*text == '-');
  if (*digits && !digits[strspn(digits, "0123456789.")]) {
    add(out, text);
    return;
  }
  add(out, *text && strchr("=+-@", *text) ? "\" " : "\"");
  for (const char *at = text; *at;) {
    size_t plain = 0;
    while ((unsigned char)at[plain] >= ' ' && at[plain] != '"') plain++;
    (void)bytes_write(out, at, plain);
    at += plain;
    if (*at) add(out, *at++ == '"' ? "\"\"" : " ");
  }
  add(out, "\"");
}

void csv_end_row(Bytes *out) { add(out, "\n"); }
