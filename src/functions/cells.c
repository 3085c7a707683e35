/* Functions of cells as they are typed, of where a row came from, and of the entry's name. */
#include "base/text/case_fold.h"
#include "functions/families.h"

#include <sha2.h>

/* The seed and the parts of the name, with colons between. */
static void print_drawn(Buffer *out, const Call *call, size_t unit) {
  text_add_composed(out, cell_text(vector_cell(call->operands[0].values, unit)));
  for (size_t i = 1; i < call->operand_count; i++) {
    buffer_add_byte(out, ':');
    text_add_tidy(out, cell_text(vector_cell(call->operands[i].values, unit)));
  }
}

static bool draw_lots(Call *call) {
  Number *draws = arena_array(call->arena, call->count, sizeof *draws);
  Buffer *text = call->scratch;
  for (size_t unit = 0; draws && unit < call->count && !text->failed; unit++) {
    text->size = 0;
    print_drawn(text, call, unit);
    SHA2_CTX hash;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)text->bytes, text->size);
    SHA256Final(digest, &hash);
    draws[unit] = number_from_bytes(call->arena, digest, sizeof digest);
  }
  return draws && !text->failed && numbers_pack(call->arena, draws, call->count, &call->value.numbers);
}

/* For a POSIX shell. */
static void print_draw(Buffer *out, const Call *call, size_t unit) {
  Buffer drawn = {0};
  print_drawn(&drawn, call, unit);
  buffer_add_string(out, "printf %s '");
  for (size_t i = 0; i < drawn.size; i++) {
    if (drawn.bytes[i] == '\'') buffer_add_string(out, "'\\'");
    buffer_add_byte(out, drawn.bytes[i]);
  }
  buffer_add_string(out, "' | sha256sum");
  if (drawn.failed) buffer_fail(out);
  buffer_free(&drawn);
}

/* clang-format off */
const Function CELL_FUNCTIONS[] = {
    {"number", FUNCTION_SCALAR, 1, 1, {{TAKES_VALUE, .name = "x"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "x if it is a number, and otherwise blank.", "number(position)",
     .planning = PLANNED_AS_READING},
    {"date", FUNCTION_SCALAR, 1, 2,
     {{TAKES_VALUE, .name = "x"},
      {TAKES_WORD, "order", .words = {"dmy", "mdy"}, .misuse = "takes \"dmy\" or \"mdy\" as its second argument"}},
     GIVES_DATE, PRINTS_AS_ARGUMENTS, "A date or a moment, to compare or subtract.", "date(day, \"dmy\")",
     .planning = PLANNED_AS_READING},
    {"lot", FUNCTION_SCALAR, 1, 1, {{TAKES_LITERAL, "seed", .misuse = "needs its seed as text in quotes"}},
     GIVES_NUMBER, PRINTS_HEX, "A drawing of lots that anyone can check.", "lot(\"spring 2026\")",
     FUNCTION_OF_ENTRY, .kernel = draw_lots, .print_proof = print_draw},
    {"sheet", FUNCTION_SCALAR, 0, 0, {{0}}, GIVES_CELL, PRINTS_PLAIN,
     "The name of the row's tab, or of its file if that has no tabs.", "sheet()", FUNCTION_OF_ROWS, ORIGIN_TAB,
     .planning = PLANNED_AS_ORIGIN},
    {"file", FUNCTION_SCALAR, 0, 0, {{0}}, GIVES_CELL, PRINTS_PLAIN,
     "The name of the row's file, without its folder or ending.", "file()", FUNCTION_OF_ROWS, ORIGIN_FILE,
     .planning = PLANNED_AS_ORIGIN},
    {0},
};
