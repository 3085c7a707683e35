#include "read/input.h"

#include "base/text/display.h"
#include "rules/syntax/lexer.h"

#include <stdio.h>

ReadStatement input_read_statement(const Input *input, const char *option) {
  ReadStatement statement;
  bool is_lookup = input->lookup.size > 0;
  const char *tick = is_lookup && !lexer_is_plain_name(input->lookup) ? "`" : "";
  (void)snprintf(statement.text, sizeof statement.text, "`read %s%s%s%s%s`", option, is_lookup ? " for " : "",
                 tick, is_lookup ? excerpt(input->lookup).text : "", tick);
  return statement;
}
