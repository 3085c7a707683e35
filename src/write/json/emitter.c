#include "write/json/emitter.h"

#include <inttypes.h>

void json_free(Json *json) {
  buffer_free(&json->out);
  buffer_free(&json->draft);
}

static void start_line(Json *json) {
  buffer_add_byte(&json->out, '\n');
  buffer_repeat(&json->out, ' ', json->indent);
  json->starts_line = false;
}

/* Writes all that goes before a value. */
static void begin_value(Json *json, const char *key) {
  Buffer *out = &json->out;
  if (json->needs_comma) buffer_add_byte(out, ',');
  if (json->starts_line)
    start_line(json);
  else if (json->needs_comma)
    buffer_add_byte(out, ' ');
  json->needs_comma = true;
  if (!key) return;
  size_t size = strlen(key);
  char *room = buffer_room(out, size + sizeof "\"\": ");
  if (!room) return;
  room[0] = '"';
  memcpy(room + 1, key, size + 1);
  memcpy(room + 1 + size, "\": ", sizeof "\": ");
  out->size += size + strlen("\"\": ");
}

static void open_with(Json *json, const char *key, char bracket) {
  begin_value(json, key);
  buffer_add_byte(&json->out, bracket);
  json->needs_comma = false;
}

static void close_with(Json *json, char bracket) {
  if (json->starts_line) start_line(json);
  buffer_add_byte(&json->out, bracket);
  json->needs_comma = true;
}

void json_object(Json *json, const char *key) { open_with(json, key, '{'); }
void json_end_object(Json *json) { close_with(json, '}'); }
void json_array(Json *json, const char *key) { open_with(json, key, '['); }
void json_end_array(Json *json) { close_with(json, ']'); }

void json_end_document(Json *json) {
  buffer_add_byte(&json->out, '\n');
  json->needs_comma = false;
}

void json_label(Json *json, Text label) {
  json_text(json, NULL, label);
  buffer_add_byte(&json->out, ':');
  buffer_add_byte(&json->out, ' ');
  json->needs_comma = false;
}

void json_text(Json *json, const char *key, Text text) {
  Buffer *out = &json->out;
  begin_value(json, key);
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

void json_text_or_null(Json *json, const char *key, Text text) {
  if (text.size > 0)
    json_text(json, key, text);
  else
    json_null(json, key);
}

void json_draft(Json *json, const char *key) {
  if (json->draft.failed) buffer_fail(&json->out);
  json_text_or_null(json, key, buffer_text(&json->draft));
  json->draft.size = 0;
}

void json_null(Json *json, const char *key) {
  begin_value(json, key);
  buffer_add_string(&json->out, "null");
}

void json_bool(Json *json, const char *key, bool value) {
  begin_value(json, key);
  buffer_add_string(&json->out, value ? "true" : "false");
}

void json_count(Json *json, const char *key, uint64_t count) {
  begin_value(json, key);
  buffer_format(&json->out, "%" PRIu64, count);
}

void json_number(Json *json, const char *key, Number number, int places) {
  if (number_is_blank(number)) {
    json_null(json, key);
    return;
  }
  begin_value(json, key);
  number_print(&json->out, number, places);
}

void json_exact(Json *json, const char *key, Number number) {
  if (!number_is_long(number)) number_print_exact(&json->draft, number);
  json_draft(json, key);
}
