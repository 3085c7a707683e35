#include "read/table/preview.h"

#include "read/delimited/row_filter.h"

/* Looks further and further, until the stream ends or has shown that it is large. */
static bool peek_whole(Stream *stream, Text *text, bool *is_large) {
  size_t lines = 0;
  for (size_t seen = 0;; seen = text->size) {
    size_t wanted = seen + SURVEYED_BYTES;
    if (!stream_peek(stream, wanted, text)) return false;
    lines += delimited_count_line_ends(text_slice(*text, seen, text->size));
    *is_large = lines > SMALL_SHEET_ROWS || text->size > SMALL_SHEET_BYTES;
    if (*is_large || text->size < wanted) return true;
  }
}

bool preview_delimited(Preview *preview, const Delimited *delimited, Stream *stream) {
  *preview = (Preview){.split = {.dialect = delimited->dialect}, .first_line = delimited->first_line};
  Text text = {0};
  if (!peek_whole(stream, &text, &preview->is_large)) return false;
  if (preview->is_large) return true;
  /* The faults that the row filter finds are reported when the sheet is read. */
  RowFilter filter;
  row_filter_init(&filter, delimited);
  buffer_add(&preview->split.text, text);
  bool ok = split_rows(&preview->split) && row_filter_rows(&filter, &preview->split);
  preview->count = ok ? preview->split.row_count : 0;
  row_filter_free(&filter);
  return ok;
}

bool preview_table(Preview *preview, RecordTable *table, const SheetRequest *request) {
  *preview = (Preview){0};
  if (!record_table_read_ahead(table, request, SMALL_SHEET_ROWS, SMALL_SHEET_BYTES)) return false;
  preview->is_large = !table->ended;
  if (preview->is_large) return true;
  preview->records = memory_array(table->kept_count, sizeof(Record *));
  for (size_t i = table->first_data; preview->records && i < table->kept_count; i++)
    if (record_table_is_data(table, &table->kept[i])) preview->records[preview->count++] = &table->kept[i];
  return preview->records;
}

bool preview_is_large(const Preview *preview) { return preview->is_large; }

size_t preview_row_count(const Preview *preview) { return preview->count; }

Cell preview_cell(Preview *preview, size_t row, size_t position) {
  const Record *record = preview->records ? preview->records[row] : NULL;
  if (position >= (record ? record->count : preview->split.rows[row].count)) return cell_blank();
  Text text =
      text_trim(record ? cell_text(record->cells[position])
                       : split_peek(&preview->split, preview->split.rows[row], position, &preview->scratch));
  if (text.size == 0) return cell_blank();
  return (Cell){.bytes = text.bytes,
                .size = (uint32_t)text.size,
                .kind = record ? record->cells[position].kind : CELL_TYPED};
}

uint64_t preview_line(const Preview *preview, size_t row) {
  return preview->records ? preview->records[row]->line : preview->first_line + preview->split.rows[row].line;
}

void preview_free(Preview *preview) {
  split_free(&preview->split);
  buffer_free(&preview->scratch);
  memory_free(preview->records);
}
