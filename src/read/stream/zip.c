#include "read/stream/zip.h"

#include "base/budget.h"
#include "base/platform/search.h"
#include "base/text/display.h"

#include <minizip/unzip.h>
#include <stdlib.h>

enum { READ_BYTES = 64 << 10, LONGEST_NAME = 1024, LONGEST_WORD = 32, ENCRYPTED_FLAG = 1 };

/* The fixed bytes of a part's line in the list and of its own header, and places in the former. */
enum {
  LISTING_BYTES = 46,
  LOCAL_HEADER_BYTES = 30,
  PACKED_SIZE_PLACE = 20,
  SIZE_PLACE = 24,
  OFFSET_PLACE = 42
};

typedef struct {
  const char *name;
  unz64_file_pos position;
  uint64_t size;
} Part;

struct Zip {
  Diagnostics *diagnostics;
  Location at;
  Buffer packed;
  size_t cursor; /* minizip's place in `packed`. */
  unzFile archive;
  Arena arena;
  Part *parts; /* Sorted by name. */
  size_t part_count;
  const Part *current;
  uint64_t left;     /* Of the current part. */
  uint64_t unpacked; /* In all, for a part can be named over and over. */
};

bool zip_refuse(const Zip *zip, const char *message) {
  return diagnostics_fail(zip->diagnostics, PODIUM_BAD_DATA, zip->at, "%s", message);
}

bool zip_damaged(const Zip *zip, const char *format, ...) {
  Buffer reason = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&reason, format, arguments);
  va_end(arguments);
  if (!reason.failed)
    diagnostics_fail(zip->diagnostics, PODIUM_BAD_DATA, zip->at,
                     "this file is damaged: %s; get a fresh copy, or save it again", reason.bytes);
  buffer_free(&reason);
  return false;
}

bool zip_too_large(const Zip *zip) {
  return zip_refuse(zip, "this file unpacks to more than 2 GiB, the limit; save the sheet as CSV");
}

bool zip_locked(const Zip *zip) {
  return zip_refuse(zip, "this file is encrypted, or locked with a password; save a copy without one");
}

/* ---- minizip's view of the bytes ---- */

static voidpf bytes_open(voidpf zip, const void *name, int mode) {
  (void)name;
  (void)mode;
  return zip;
}

static uLong bytes_read(voidpf context, voidpf file, void *into, uLong room) {
  (void)file;
  Zip *zip = context;
  size_t size = size_min(room, zip->packed.size - zip->cursor);
  memcpy(into, zip->packed.bytes + zip->cursor, size);
  zip->cursor += size;
  return size;
}

static ZPOS64_T bytes_tell(voidpf zip, voidpf file) {
  (void)file;
  return ((Zip *)zip)->cursor;
}

static long bytes_seek(voidpf context, voidpf file, ZPOS64_T offset, int origin) {
  (void)file;
  Zip *zip = context;
  if (origin != ZLIB_FILEFUNC_SEEK_SET)
    offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? zip->cursor : zip->packed.size;
  if (offset > zip->packed.size) return -1;
  zip->cursor = (size_t)offset;
  return 0;
}

/* Memory needs no closing, and has no read errors. */
static int bytes_succeed(voidpf zip, voidpf file) {
  (void)zip;
  (void)file;
  return 0;
}

/* ---- The list of parts ---- */

static bool take_stream(Zip *zip, Stream *stream) {
  for (size_t got = READ_BYTES; got == READ_BYTES;) {
    char *into = buffer_room(&zip->packed, READ_BYTES);
    if (!into || !stream_read(stream, into, READ_BYTES, &got)) return false;
    zip->packed.size += got;
    if (zip->packed.size > WORKBOOK_BYTES_LIMIT) return zip_too_large(zip);
  }
  return true;
}

/* Some programs on Windows put backslashes in names. */
static int name_byte(char byte) { return byte == '\\' ? '/' : (unsigned char)ascii_lower(byte); }

static int compare_parts(const void *a, const void *b) {
  const char *x = ((const Part *)a)->name;
  const char *y = ((const Part *)b)->name;
  for (; *x && name_byte(*x) == name_byte(*y); x++) y++;
  return name_byte(*x) - name_byte(*y);
}

static uint64_t little_endian(const char *bytes, size_t size) {
  uint64_t value = 0;
  while (size-- > 0) value = value << 8 | (unsigned char)bytes[size];
  return value;
}

/* The current part's line in the list, which has `more` bytes after its fixed ones. NULL where it is not
 * found. */
static char *current_listing(const Zip *zip, size_t more) {
  uint64_t at = unzGetOffset64(zip->archive);
  bool fits = at < zip->packed.size && LISTING_BYTES + more <= zip->packed.size - at;
  return fits && memcmp(zip->packed.bytes + at, "PK\1\2", 4) == 0 ? zip->packed.bytes + at : NULL;
}

/* In zip64, a part's sizes and offset may stand in an extra field, with all ones in their usual places
 * (APPNOTE 4.5.3). minizip 1.1 overlooks that field on 64-bit systems, so each that fits is moved to its
 * usual place. */
static void narrow_zip64(Zip *zip, const unz_file_info64 *info) {
  enum { TAG_BYTES = 4, ZIP64_TAG = 1, NARROW = 4, WIDE = 8 };
  static const size_t PLACES[] = {SIZE_PLACE, PACKED_SIZE_PLACE, OFFSET_PLACE};
  char *listing = current_listing(zip, info->size_filename + info->size_file_extra);
  if (!listing) return;
  size_t at = LISTING_BYTES + info->size_filename;
  size_t end = at + info->size_file_extra;
  while (at + TAG_BYTES <= end && little_endian(listing + at, 2) != ZIP64_TAG)
    at += TAG_BYTES + little_endian(listing + at + 2, 2);
  at += TAG_BYTES;
  for (size_t i = 0; i < COUNT_OF(PLACES) && at + WIDE <= end; i++) {
    if (little_endian(listing + PLACES[i], NARROW) != UINT32_MAX) continue;
    if (little_endian(listing + at, WIDE) < UINT32_MAX) memcpy(listing + PLACES[i], listing + at, NARROW);
    at += WIDE;
  }
}

/* A part's name stands before its bytes too. Since some parts may be absent, damage to a name in the list
 * would otherwise pass for that. */
static bool is_named_alike(const Zip *zip, Text name) {
  const char *listing = current_listing(zip, 0);
  uint64_t at = listing ? little_endian(listing + OFFSET_PLACE, 4) + LOCAL_HEADER_BYTES : 0;
  for (size_t i = 0; listing && i < name.size; i++)
    if (at + i >= zip->packed.size || name_byte(zip->packed.bytes[at + i]) != name_byte(name.bytes[i]))
      return false;
  return true;
}

/* minizip unpacks no more of a part than the list declares, so a bomb is known from the list. */
static bool list_parts(Zip *zip) {
  uint64_t total = 0;
  int status = unzGoToFirstFile(zip->archive);
  for (; status == UNZ_OK; status = unzGoToNextFile(zip->archive)) {
    char name[LONGEST_NAME];
    unz_file_info64 info;
    status = unzGetCurrentFileInfo64(zip->archive, &info, NULL, 0, NULL, 0, NULL, 0);
    if (status != UNZ_OK) break;
    narrow_zip64(zip, &info);
    status = unzGetCurrentFileInfo64(zip->archive, &info, name, sizeof name, NULL, 0, NULL, 0);
    if (status != UNZ_OK) break;
    if (info.flag & ENCRYPTED_FLAG) return zip_locked(zip);
    if (info.uncompressed_size > WORKBOOK_BYTES_LIMIT - total) return zip_too_large(zip);
    if (!is_named_alike(zip, (Text){name, size_min(info.size_filename, sizeof name)})) break;
    total += info.uncompressed_size;
    Part *part = arena_push(&zip->arena, &zip->parts, &zip->part_count, sizeof *part);
    if (!part) return false;
    part->name = arena_string(&zip->arena, name, size_min(info.size_filename, sizeof name));
    part->size = info.uncompressed_size;
    (void)unzGetFilePos64(zip->archive, &part->position);
  }
  if (zip->arena.failed) return false;
  if (status != UNZ_END_OF_LIST_OF_FILE || zip->part_count == 0)
    return zip_damaged(zip, "its list of parts cannot be read");
  qsort(zip->parts, zip->part_count, sizeof(Part), compare_parts);
  return true;
}

static bool open_archive(Zip *zip) {
  zlib_filefunc64_def functions = {.zopen64_file = bytes_open,
                                   .zread_file = bytes_read,
                                   .ztell64_file = bytes_tell,
                                   .zseek64_file = bytes_seek,
                                   .zclose_file = bytes_succeed,
                                   .zerror_file = bytes_succeed,
                                   .opaque = zip};
  zip->archive = unzOpen2_64("", &functions);
  if (zip->archive) return true;
  if (text_starts_with(buffer_text(&zip->packed), "PK")) return zip_damaged(zip, "it has been cut short");
  return diagnostics_fail_as(
      zip->diagnostics, "not-a-workbook", PODIUM_BAD_DATA, zip->at,
      "this is not an xlsx or ods workbook; to have its format detected, do not name one");
}

Zip *zip_open(Stream *stream, const Input *input, Diagnostics *diagnostics) {
  Zip *zip = memory_array(1, sizeof *zip);
  if (!zip) return NULL;
  *zip = (Zip){.diagnostics = diagnostics, .at = {.file = input->name, .input = input->index}};
  if (take_stream(zip, stream) && open_archive(zip) && list_parts(zip)) return zip;
  zip_close(zip);
  return NULL;
}

size_t zip_part_count(const Zip *zip) { return zip->part_count; }

const char *zip_part_name(const Zip *zip, size_t part) { return zip->parts[part].name; }

static const Part *find_part(const Zip *zip, const char *name) {
  return bsearch(&(Part){.name = name}, zip->parts, zip->part_count, sizeof(Part), compare_parts);
}

bool zip_has(const Zip *zip, const char *name) { return find_part(zip, name) != NULL; }

/* ---- Reading a part ---- */

static bool refuse_part(const Zip *zip, int status) {
  if (status == Z_MEM_ERROR || status == UNZ_INTERNALERROR) return false;
  return zip_damaged(zip, status == UNZ_CRCERROR ? "%s fails its checksum" : "%s cannot be unpacked",
                     excerpt(text_of(zip->current->name)).text);
}

bool zip_start(Zip *zip, const char *name) {
  const Part *part = find_part(zip, name);
  return part ? zip_start_part(zip, (size_t)(part - zip->parts))
              : zip_damaged(zip, "%s is missing", excerpt(text_of(name)).text);
}

bool zip_start_part(Zip *zip, size_t part) {
  zip->current = &zip->parts[part];
  zip->left = zip->current->size;
  zip->unpacked += zip->left;
  /* No part needs reading more than six times: three to choose a tab, and three to read it. */
  if (zip->unpacked > 6 * WORKBOOK_BYTES_LIMIT) return zip_too_large(zip);
  int status = unzGoToFilePos64(zip->archive, &zip->current->position);
  if (status == UNZ_OK) status = unzOpenCurrentFile(zip->archive);
  return status == UNZ_OK || refuse_part(zip, status);
}

bool zip_read(Zip *zip, char *into, size_t room, size_t *got) {
  *got = 0;
  if (zip->left == 0) return true;
  if (!budget_holds()) return false;
  int status = unzReadCurrentFile(zip->archive, into, (unsigned)size_min(room, INT32_MAX));
  if (status <= 0) return refuse_part(zip, status);
  *got = (size_t)status;
  zip->left -= *got;
  status = zip->left == 0 ? unzCloseCurrentFile(zip->archive) : UNZ_OK;
  return status == UNZ_OK || refuse_part(zip, status);
}

bool zip_search(Zip *zip, const char *name, const char *const *words, bool *found) {
  char window[16 << 10];
  *found = false;
  if (!zip_start(zip, name)) return false;
  for (size_t kept = 0; !*found && zip->left > 0;) {
    size_t got = 0;
    if (!zip_read(zip, window + kept, sizeof window - kept, &got)) return false;
    size_t size = kept + got;
    *found = memchr(window, '\0', size) != NULL;
    for (const char *const *word = words; *word; word++)
      *found |= search_holds((Text){window, size}, text_of(*word));
    kept = size_min(size, LONGEST_WORD);
    memmove(window, window + size - kept, kept);
  }
  return true;
}

void zip_close(Zip *zip) {
  if (!zip) return;
  if (zip->archive) (void)unzClose(zip->archive);
  arena_free(&zip->arena);
  buffer_free(&zip->packed);
  memory_free(zip);
}
