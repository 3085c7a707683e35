#include "write/json/json_text.h"

#include <inttypes.h>

void json_add_string(Buffer *out, Text text) {
  buffer_add_byte(out, '"');
  size_t plain = 0;
  for (size_t at = 0; at < text.size;) {
    size_t from = at;
    uint32_t c = (unsigned char)text.bytes[at] < 0x80 ? (uint32_t)text.bytes[at++] : text_next(text, &at);
    if (c >= ' ' && c != '"' && c != '\\' && (c < 0x7F || c >= 0xA0) && c != 0x2028 && c != 0x2029 &&
        c != 0xFFFD)
      continue;
    buffer_add(out, text_slice(text, plain, from));
    plain = at;
    if (c == '"' || c == '\\' || c == '\n' || c == '\t')
      buffer_format(out, "\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : (char)c);
    else
      buffer_format(out, "\\u%04" PRIx32, c);
  }
  buffer_add(out, text_slice(text, plain, text.size));
  buffer_add_byte(out, '"');
}

void json_add_taken(Buffer *out, Buffer *text) {
  if (text->failed) buffer_fail(out);
  if (text->size > 0)
    json_add_string(out, buffer_text(text));
  else
    buffer_add_string(out, "null");
  text->size = 0;
}

void json_add_warnings(Buffer *out, const Diagnostics *diagnostics) {
  buffer_add_byte(out, '[');
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    const Diagnostic *warning = &diagnostics->warnings[i];
    buffer_format(out, "%s\n    {\"code\": \"%s\", \"message\": ", i > 0 ? "," : "", warning->code);
    json_add_string(out, text_of(warning->message));
    buffer_add_string(out, ", \"file\": ");
    json_add_string(out, text_of(warning->at.file ? warning->at.file : ""));
    buffer_add_string(out, ", \"lines\": [");
    for (size_t k = 0; k < warning->line_count; k++)
      buffer_format(out, "%s%" PRIu64, k > 0 ? ", " : "", warning->lines[k]);
    buffer_add_string(out, "], \"cures\": [");
    for (size_t k = 0; k < warning->cure_count; k++) {
      if (k > 0) buffer_add_string(out, ", ");
      json_add_string(out, text_of(diagnostic_cure(warning, k)));
    }
    buffer_add_string(out, "]}");
  }
  buffer_add_string(out, diagnostics->warning_count > 0 ? "\n  ]" : "]");
}
