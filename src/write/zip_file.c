#include "write/zip_file.h"

#include <assert.h>
#include <minizip/zip.h>

/* ---- minizip's view of the bytes ----
 *
 * None of these reports a failure, since minizip would then leak. The buffer remembers it. */

static voidpf bytes_open(voidpf file, const void *name, int mode) {
  (void)name;
  (void)mode;
  return file;
}

static uLong bytes_write(voidpf context, voidpf stream, const void *bytes, uLong size) {
  (void)stream;
  ZipFile *file = context;
  Buffer *packed = &file->packed;
  if (file->cursor == packed->size)
    buffer_add(packed, (Text){bytes, size});
  else if (!packed->failed)
    memcpy(packed->bytes + file->cursor, bytes, size); /* It goes back only to complete a part's header. */
  file->cursor += size;
  return size;
}

static ZPOS64_T bytes_tell(voidpf file, voidpf stream) {
  (void)stream;
  return ((ZipFile *)file)->cursor;
}

static long bytes_seek(voidpf context, voidpf stream, ZPOS64_T offset, int origin) {
  (void)stream;
  ZipFile *file = context;
  assert(origin == ZLIB_FILEFUNC_SEEK_SET);
  (void)origin;
  file->cursor = (size_t)offset;
  return 0;
}

static int bytes_succeed(voidpf file, voidpf stream) {
  (void)file;
  (void)stream;
  return 0;
}

/* ---- Members ---- */

void zip_file_open(ZipFile *file) {
  *file = (ZipFile){0};
  zlib_filefunc64_def functions = {bytes_open, NULL,          bytes_write,   bytes_tell,
                                   bytes_seek, bytes_succeed, bytes_succeed, file};
  file->zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
  file->failed = !file->zip;
}

/* The zip format's first day stands for the time of writing, so that the bytes depend on the input alone. A
 * name that is not ASCII is said to come from Unix, or Info-ZIP would take it for a DOS one whatever its flag
 * says. */
void zip_file_start_member(ZipFile *file, const char *name) {
  enum { NAME_IS_UTF8 = 1 << 11, MADE_ON_UNIX = 3 << 8 };
  static const uint32_t READABLE_FILE = 0100644U << 16;
  bool is_ascii = text_is_ascii(text_of(name));
  zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                       .external_fa = is_ascii ? 0 : READABLE_FILE};
  file->failed =
      file->failed ||
      zipOpenNewFileInZip4(file->zip, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_DEFAULT_COMPRESSION,
                           0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
                           is_ascii ? 0 : MADE_ON_UNIX, is_ascii ? 0 : NAME_IS_UTF8) != ZIP_OK;
}

void zip_file_add(ZipFile *file, Text bytes) {
  file->failed = file->failed || file->packed.failed ||
                 zipWriteInFileInZip(file->zip, bytes.bytes, (unsigned)bytes.size) != ZIP_OK;
}

bool zip_file_close(ZipFile *file) {
  return file->zip && zipClose(file->zip, NULL) == ZIP_OK && !file->failed && !file->packed.failed;
}
