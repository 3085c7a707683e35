#include "rules/syntax/quoting.h"

#include "rules/syntax/lexer.h"

static void add_between(Buffer *out, Text text, char quote) {
  buffer_add_byte(out, quote);
  for (size_t i = 0; i < text.size; i++) {
    if (ascii_is_space(text.bytes[i]))
      buffer_add_byte(out, ' ');
    else
      buffer_repeat(out, text.bytes[i], text.bytes[i] == quote ? 2 : 1);
  }
  buffer_add_byte(out, quote);
}

void quote_text(Buffer *out, Text text) { add_between(out, text, '"'); }

void quote_name(Buffer *out, Text name) {
  if (lexer_is_plain_name(name))
    buffer_add(out, name);
  else
    add_between(out, name, '`');
}
