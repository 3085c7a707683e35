/* A zip archive held in memory, whose parts are unpacked one at a time. */
#ifndef PODIUM_READ_STREAM_ZIP_H
#define PODIUM_READ_STREAM_ZIP_H

#include "read/records.h"

#define WORKBOOK_BYTES_LIMIT ((uint64_t)2 << 30)

/* Takes all the stream's bytes. NULL after a failure. */
Zip *zip_open(Stream *stream, const Input *input, Diagnostics *diagnostics);

size_t zip_part_count(const Zip *zip);
const char *zip_part_name(const Zip *zip, size_t part);

/* Names match whatever the case of their ASCII letters. */
bool zip_has(const Zip *zip, const char *name);

/* Leaves the part that was being read, and starts on this one. */
bool zip_start(Zip *zip, const char *name);
bool zip_start_part(Zip *zip, size_t part);

/* Gives 0 bytes only at the part's end, once its checksum has been found right. */
bool zip_read(Zip *zip, char *into, size_t room, size_t *got);

/* Whether a part may hold one of these short ASCII words, the last of which is NULL. It is true also for a
 * part that is in UTF-16. */
bool zip_search(Zip *zip, const char *name, const char *const *words, bool *found);

/* Each records why the whole file cannot be read, and returns false. */
bool zip_refuse(const Zip *zip, const char *message);
bool zip_damaged(const Zip *zip, const char *format, ...) PRINTF_LIKE(2, 3);
bool zip_too_large(const Zip *zip);
bool zip_locked(const Zip *zip);

/* Accepts NULL. */
void zip_close(Zip *zip);

#endif
