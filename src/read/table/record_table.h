/* Makes a table of a format that is read a row at a time: finds its header, surveys its first rows, and then
 * delivers them and the rest in batches. */
#ifndef PODIUM_READ_TABLE_RECORD_TABLE_H
#define PODIUM_READ_TABLE_RECORD_TABLE_H

#include "read/table/header.h"
#include "read/table/survey.h"

/* Start it zeroed but for `records`, which it owns. */
typedef struct {
  Records *records;
  Header header;
  Arena arena;
  Record *kept; /* Read ahead, for the header and the survey. */
  size_t kept_count, kept_bytes;
  size_t first_data; /* In `kept`. */
  bool ended;
} RecordTable;

bool record_table_open(RecordTable *table, Survey *survey, const SheetRequest *request);
/* Keeps further rows, until they end or there are more of them, or more bytes, than this. */
bool record_table_read_ahead(RecordTable *table, const SheetRequest *request, size_t rows, size_t bytes);

/* Whether the row is no repeat of the header. */
bool record_table_is_data(const RecordTable *table, const Record *record);

bool record_table_read(RecordTable *table, const SheetRequest *request, const SheetReading *reading);
void record_table_close(RecordTable *table);

#endif
