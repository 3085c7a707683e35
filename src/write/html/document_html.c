/* A document as part of a web page. */
#include "write/html/fit.h"
#include "write/html/html.h"

enum { DEEPEST_HEADING = 6 };

static void print_row(Buffer *out, const Block *table, const DocumentCell *row, const ColumnSize *sizes) {
  buffer_add_string(out, "<tr>");
  for (size_t c = 0; c < table->column_count; c++) {
    bool is_heading = row == table->cells;
    bool heads = is_heading && row[c].text.size > 0;
    buffer_add_string(out, heads ? "<th scope=\"col\"" : "<td");
    if (is_heading)
      fit_add_least_width(out, &sizes[c], row[c].text);
    else
      fit_add_label(out, table->cells[c].text);
    buffer_add_string(out, !is_heading && row[c].style == STYLE_NOTE ? " class=\"remark\">"
                           : sizes[c].units > 0                      ? " class=\"figure\">"
                                                                     : ">");
    fit_add_cell(out, row[c], &sizes[c]);
    buffer_add_string(out, heads ? "</th>" : "</td>");
  }
  buffer_add_string(out, "</tr>\n");
}

static void print_table(Buffer *out, const Block *table) {
  size_t count = table->column_count;
  if (count == 0 || table->cell_count < count) return;
  ColumnSize *sizes = memory_zeroed(count, sizeof *sizes);
  if (!sizes) {
    buffer_fail(out);
    return;
  }
  Width width = {0};
  for (size_t i = count; i < table->cell_count; i++) column_size_add(&sizes[i % count], table->cells[i]);
  for (size_t c = 0; c < count; c++) width_add(&width, &sizes[c], table->cells[c].text);
  fit_open(out, width, "fit");
  buffer_add_string(out, "<table class=\"small\"><thead>");
  for (size_t at = 0; at + count <= table->cell_count; at += count) {
    print_row(out, table, table->cells + at, sizes);
    if (at == 0) buffer_add_string(out, "</thead><tbody>");
  }
  buffer_add_string(out, "</tbody></table></div>\n");
  memory_free(sizes);
}

void document_print_html(Buffer *out, const Document *document, int level) {
  for (size_t i = 0; i < document->block_count; i++) {
    const Block *block = &document->blocks[i];
    if (block->kind == BLOCK_TABLE) {
      print_table(out, block);
      continue;
    }
    bool is_item = block->kind == BLOCK_ITEM;
    int depth = block->kind == BLOCK_SUBHEADING ? level + 1 : level;
    char heading[] = {'h', (char)('0' + (depth < DEEPEST_HEADING ? depth : DEEPEST_HEADING)), '\0'};
    const char *tag = is_item ? "li" : block->kind == BLOCK_PARAGRAPH ? "p" : heading;
    if (is_item && (i == 0 || block[-1].kind != BLOCK_ITEM)) buffer_add_string(out, "<ul>\n");
    buffer_format(out, "<%s>", tag);
    html_add_prose(out, block->text);
    buffer_format(out, "</%s>\n", tag);
    if (is_item && (i + 1 == document->block_count || block[1].kind != BLOCK_ITEM))
      buffer_add_string(out, "</ul>\n");
  }
  if (!document_ok(document)) buffer_fail(out);
}
