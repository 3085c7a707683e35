#include "write/document.h"

static Text take_draft(Document *document) {
  Text text = {arena_string(&document->arena, document->draft.bytes, document->draft.size),
               document->draft.size};
  document->draft.size = 0;
  return text.bytes ? text : (Text){0};
}

static void add_block(Document *document, Block block) {
  Block *slot = arena_push(&document->arena, &document->blocks, &document->block_count, sizeof block);
  if (slot) *slot = block;
}

void document_add(Document *document, BlockKind kind) {
  add_block(document, (Block){.kind = kind, .text = take_draft(document)});
}

void document_add_table(Document *document, size_t column_count) {
  add_block(document, (Block){.kind = BLOCK_TABLE, .column_count = column_count});
}

void document_add_cell(Document *document, CellStyle style) {
  DocumentCell cell = {take_draft(document), style};
  if (!document_ok(document)) return;
  Block *table = &document->blocks[document->block_count - 1];
  DocumentCell *slot = arena_push(&document->arena, &table->cells, &table->cell_count, sizeof cell);
  if (slot) *slot = cell;
}

void say_count(Buffer *out, size_t count, const char *noun) {
  buffer_format(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void document_free(Document *document) {
  arena_free(&document->arena);
  buffer_free(&document->draft);
  *document = (Document){0};
}
