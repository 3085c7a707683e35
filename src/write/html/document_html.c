/* A document as part of a web page. */
#include "write/html/html.h"

enum { DEEPEST_HEADING = 6 };

typedef struct {
  size_t decimals;
  bool has_figures;
} HtmlColumn;

static void print_row(Buffer *out, const DocumentCell *row, const HtmlColumn *columns, size_t count,
                      bool is_heading) {
  buffer_add_string(out, "<tr>");
  for (size_t c = 0; c < count; c++) {
    bool heads = is_heading && row[c].text.size > 0;
    buffer_add_string(out, heads ? "<th scope=\"col\"" : "<td");
    buffer_add_string(out, !is_heading && row[c].style == STYLE_NOTE ? " class=\"remark\">"
                           : columns[c].has_figures                  ? " class=\"figure\">"
                                                                     : ">");
    html_add_cell(out, row[c], is_heading ? 0 : columns[c].decimals);
    buffer_add_string(out, heads ? "</th>" : "</td>");
  }
  buffer_add_string(out, "</tr>\n");
}

static void print_table(Buffer *out, const Block *table) {
  size_t count = table->column_count;
  if (count == 0 || table->cell_count < count) return;
  HtmlColumn *columns = memory_zeroed(count, sizeof *columns);
  if (!columns) {
    buffer_fail(out);
    return;
  }
  for (size_t i = count; i < table->cell_count; i++) {
    HtmlColumn *column = &columns[i % count];
    column->decimals = size_max(column->decimals, html_decimals(table->cells[i]));
    column->has_figures |= table->cells[i].style == STYLE_FIGURE;
  }
  buffer_add_string(out, "<div class=\"scroll\"><table class=\"small\"><thead>");
  for (size_t at = 0; at + count <= table->cell_count; at += count) {
    print_row(out, table->cells + at, columns, count, at == 0);
    if (at == 0) buffer_add_string(out, "</thead><tbody>");
  }
  buffer_add_string(out, "</tbody></table></div>\n");
  memory_free(columns);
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
