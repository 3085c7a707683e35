/* Reads the rest of a JSON file on all threads, once its keys are settled. */
#ifndef PODIUM_READ_JSON_JSON_BATCHES_H
#define PODIUM_READ_JSON_JSON_BATCHES_H

#include "read/json/json_reader.h"

/* Delivers the reader's rows but for the first `given`, and then those of the cutter's further chunks. */
bool json_batches_read(JsonReader *reader, size_t given, JsonCutter *cutter, const SheetReading *reading);

#endif
