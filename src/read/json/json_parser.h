/* yajl, with what it lacks: it reads NaN and Infinity as blanks, finds half a surrogate pair, and survives a
 * lack of memory. It takes one value after another, and leaves the checking of UTF-8 to its callbacks. */
#ifndef PODIUM_READ_JSON_JSON_PARSER_H
#define PODIUM_READ_JSON_JSON_PARSER_H

#include "base/arena.h"
#include "base/buffer.h"

#include <setjmp.h>
#include <yajl/yajl_parse.h>

enum { JSON_NESTING_LIMIT = 200, JSON_LOOKAHEAD_BYTES = 12 };

/* Start it zeroed. It must not move. */
typedef struct {
  yajl_handle handle;
  Arena arena; /* All yajl's memory. */
  jmp_buf on_no_memory;
  bool in_string;
  Buffer mended; /* A copy of the latest text, where that has NaN or Infinity. */
} JsonParser;

typedef enum {
  JSON_TAKEN,
  JSON_STOPPED, /* By a callback, or for lack of memory. */
  JSON_INVALID,
  JSON_HALF_PAIR, /* All before it has been taken. */
} JsonVerdict;

bool json_parser_init(JsonParser *parser, const yajl_callbacks *callbacks, void *context);

/* Parses about `size` bytes, and sets how many. `ahead` has JSON_LOOKAHEAD_BYTES more, unless the input ends.
 */
JsonVerdict json_parser_feed(JsonParser *parser, Text ahead, size_t *size);

/* After JSON_INVALID: yajl's words for it. They are empty when memory has run out. */
Text json_parser_reason(JsonParser *parser);

void json_parser_free(JsonParser *parser);

#endif
