/* The zip file that holds a workbook of one sheet. It remembers a failure,
 * so a writer checks only when it closes the package. */
#ifndef PODIUM_WRITE_XLSX_XLSX_PACKAGE_H
#define PODIUM_WRITE_XLSX_XLSX_PACKAGE_H

#include "write/zip_file.h"

/* The styles that every workbook has. Those of the number formats follow them, in order. */
enum { STYLE_GENERAL, STYLE_HEADING_LEFT, STYLE_HEADING_RIGHT, STYLE_RIGHT, FIRST_NUMBER_STYLE };

typedef struct {
  ZipFile zip;
  uint64_t sheet_size;
} XlsxPackage;

/* Writes every part but the sheet. The package must stay where it is until it is closed. */
void xlsx_package_open(XlsxPackage *package, const char *const *format_codes, size_t format_count);

/* Adds the buffer's contents to what stands inside the sheet's <worksheet>, and empties it. */
void xlsx_package_add(XlsxPackage *package, Buffer *xml);

/* Completes `zip.packed`, which the caller frees in any case. False when memory has run out. */
bool xlsx_package_close(XlsxPackage *package);

#endif
