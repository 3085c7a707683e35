/* The pieces of JSON that every JSON output is made of. */
#ifndef PODIUM_WRITE_JSON_JSON_TEXT_H
#define PODIUM_WRITE_JSON_JSON_TEXT_H

#include "base/diagnostics.h"

/* In quotes. Control characters are escaped, those that a terminal would act on included. */
void json_add_string(Buffer *out, Text text);

/* Takes the string from a buffer, and empties it; `null` if it was empty. */
void json_add_taken(Buffer *out, Buffer *text);

/* The array of {"code", "message", "file", "lines"}. */
void json_add_warnings(Buffer *out, const Diagnostics *diagnostics);

#endif
