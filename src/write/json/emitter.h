/* The one writer of JSON. It appends values to a buffer, and puts the commas and line breaks between them.
 *
 * Each call that writes a value takes its `key`, which is a literal that needs no escapes. The key is NULL
 * for an item of an array, and after json_label. Callers close what they open, so no stack is kept. */
#ifndef PODIUM_WRITE_JSON_EMITTER_H
#define PODIUM_WRITE_JSON_EMITTER_H

#include "number/print.h"

/* A zeroed one is ready. When memory runs out, `out` fails. */
typedef struct {
  Buffer out;
  Buffer draft; /* A string is printed here, and then written by json_draft. */
  bool needs_comma;
  bool starts_line;
  size_t indent; /* In spaces, where the next thing starts a line. */
} Json;

void json_free(Json *json);

/* Makes the next key, item or closing bracket start a line. */
static inline void json_break(Json *json, size_t indent) {
  json->starts_line = true;
  json->indent = indent;
}

void json_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_array(Json *json, const char *key);
void json_end_array(Json *json);

/* Ends the line after a whole document, so that another may follow. */
void json_end_document(Json *json);

/* Gives the next value a key that may hold any text. */
void json_label(Json *json, Text label);

/* Control characters are escaped, those that a terminal would act on included. */
void json_text(Json *json, const char *key, Text text);
static inline void json_string(Json *json, const char *key, const char *string) {
  json_text(json, key, text_of(string));
}

void json_text_or_null(Json *json, const char *key, Text text); /* Empty text is null. */
void json_draft(Json *json, const char *key);                   /* Likewise, and it empties the draft. */

void json_null(Json *json, const char *key);
void json_bool(Json *json, const char *key, bool value);
void json_count(Json *json, const char *key, uint64_t count);

/* A blank is null in both. The exact form is a string, such as "269/3". */
void json_number(Json *json, const char *key, Number number, int places);
void json_exact(Json *json, const char *key, Number number);

#endif
