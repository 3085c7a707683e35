/* libxlsxwriter, loaded only when a workbook is written. It brings OpenSSL with it, which would add half
 * again to the start-up time of every run. */
#ifndef PODIUM_WRITE_XLSX_XLSX_LIBRARY_H
#define PODIUM_WRITE_XLSX_XLSX_LIBRARY_H

#include "base/diagnostics.h"

#include <xlsxwriter.h>

// clang-format off
#define XLSX_FUNCTIONS(EACH) \
  EACH(format_set_align) EACH(format_set_bold) EACH(format_set_bottom) EACH(format_set_num_format) \
  EACH(format_set_text_wrap) EACH(workbook_add_format) EACH(workbook_add_worksheet) EACH(workbook_close) \
  EACH(workbook_new_opt) EACH(workbook_set_properties) EACH(worksheet_freeze_panes) \
  EACH(worksheet_repeat_rows) EACH(worksheet_set_column) EACH(worksheet_write_number) \
  EACH(worksheet_write_string)
// clang-format on

#define XLSX_MEMBER(function) __typeof__(function) *(function);

typedef struct {
  XLSX_FUNCTIONS(XLSX_MEMBER)
} XlsxLibrary;

/* It stays loaded. */
bool xlsx_library_load(XlsxLibrary *library, Diagnostics *diagnostics);

#endif
