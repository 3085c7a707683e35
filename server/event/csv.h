/* Writing CSV that podium and a spreadsheet both read as it was meant. */
#ifndef PODIUM_SERVER_CSV_H
#define PODIUM_SERVER_CSV_H

#include <bytes.h>

void csv_add_cell(Bytes *out, const char *text);
void csv_end_row(Bytes *out);

#endif
