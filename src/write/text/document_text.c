/* A document for a terminal. */
#include "write/text/columns.h"

static void print_table(Buffer *out, const Block *table, const Destination *destination) {
  size_t count = table->column_count;
  if (count == 0 || table->cell_count < count) return;
  Columns columns;
  if (columns_init(&columns, destination, table->cells, count)) {
    for (size_t at = count; at + count <= table->cell_count; at += count)
      columns_measure(&columns, table->cells + at);
    columns_fit(&columns);
    columns_print_headings(out, &columns);
    for (size_t at = count; at + count <= table->cell_count; at += count)
      columns_print_row(out, &columns, table->cells + at, NULL, 0);
  } else {
    buffer_fail(out);
  }
  columns_free(&columns);
}

/* A list stays close to what leads into it, and so does what follows a subheading. */
static bool stays_close(BlockKind before, BlockKind kind) {
  return (kind == BLOCK_ITEM && (before == BLOCK_ITEM || before == BLOCK_PARAGRAPH)) ||
         (before == BLOCK_SUBHEADING && (kind == BLOCK_PARAGRAPH || kind == BLOCK_ITEM));
}

void document_print_text(Buffer *out, const Document *document, const Destination *destination) {
  static const Ink INKS[] = {
      [BLOCK_HEADING] = INK_TITLE, [BLOCK_SUBHEADING] = INK_STRONG, [BLOCK_TABLE] = NULL};
  for (size_t i = 0; i < document->block_count; i++) {
    const Block *block = &document->blocks[i];
    if (i > 0 && !stays_close(block[-1].kind, block->kind)) buffer_add_byte(out, '\n');
    if (block->kind == BLOCK_ITEM) buffer_add_string(out, "- ");
    if (block->kind == BLOCK_TABLE)
      print_table(out, block, destination);
    else
      wrap_print_raw(out, destination, INKS[block->kind], block->text, block->kind == BLOCK_ITEM ? 2 : 0);
  }
  if (!document_ok(document)) buffer_fail(out);
}
