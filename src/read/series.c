#include "read/series.h"

#include "base/platform/files.h"
#include "read/format.h"
#include "read/stream/ahead.h"
#include "read/stream/source.h"
#include "read/stream/unpack.h"
#include "read/workbook/tabs.h"

/* Once it is open it has tabs, or members, or neither. */
struct Series {
  Source source;
  const char *name;
  bool is_member;               /* Of a folder or a zip. */
  const UnpackedFile *unpacked; /* NULL unless that has been done already. */
  Input *file;                  /* NULL until it is open. */
  Arena arena;
  Zip *zip;
  Workbook *workbook;
  Choice tabs;
  Members members;
  Ahead ahead;
  size_t next;    /* Among the tabs or the members. */
  Series *member; /* The one that is being read. */
};

Series *series_new(Source source, const char *name) {
  Series *series = memory_array(1, sizeof *series);
  if (series) *series = (Series){.source = source, .name = name};
  return series;
}

static bool is_named_like(const Series *series, const char *pattern) {
  const char *slash = strrchr(series->name, '/');
  return file_name_matches(slash ? slash + 1 : series->name, pattern);
}

/* An empty file has only its name to tell its format. A log may well be empty, and so may a marker that a
 * program leaves in a folder. An empty table is more likely one that was not saved. */
static bool may_be_empty(const Series *series) {
  if (is_named_like(series, "*.json*") || is_named_like(series, "*.ndjson*") ||
      is_named_like(series, "*.log*"))
    return true;
  return series->is_member && !is_named_like(series, "*.*");
}

static bool open_zip(Series *series, Stream *stream, const SheetRequest *request) {
  series->zip = zip_open(stream, request->input, request->diagnostics);
  if (!series->zip) return false;
  if (workbook_is_in(series->zip)) {
    series->workbook = workbook_open(series->zip, request->diagnostics);
    return series->workbook && tabs_choose(&series->tabs, &series->arena, series->workbook, request);
  }
  if (series->source.zip)
    return zip_refuse(series->zip, "this is a zip file within a zip file; unpack the outer one first");
  return members_of_zip(&series->members, series->zip, request);
}

static Stream *open_unpacked(const UnpackedFile *file, SheetRequest request) {
  memcpy(request.input->sha256, file->sha256, sizeof file->sha256);
  request.fingerprint = false;
  return source_open((Source){.fd = -1, .bytes = unpacked_bytes(file)}, &request);
}

/* Gives a sheet only where the file is text. */
static bool open_file(Series *series, const SheetRequest *request, Sheet **sheet) {
  const UnpackedFile *unpacked = series->unpacked;
  Stream *source = unpacked ? open_unpacked(unpacked, *request) : source_open(series->source, request);
  Stream *stream = source && !unpacked ? unpack_open(source, request->input, request->diagnostics) : source;
  Text start = {0};
  bool ok = stream && stream_peek(stream, FORMAT_SNIFFED_BYTES, &start);
  const char *named = request->options->format;
  if (ok && !format_recognise(start, false) && (!named || format_named(named)->is_text))
    return sheet_open_text(request, stream, source, may_be_empty(series), sheet);
  ok = ok && format_check_signature(start, request->input, request->diagnostics) &&
       open_zip(series, stream, request);
  stream_close(stream);
  return ok;
}

static bool open_source(Series *series, SheetRequest request, Sheet **sheet) {
  request.input = series->file = arena_copy(request.arena, request.input, 1, sizeof(Input));
  if (!series->file) return false;
  series->file->name = arena_string(request.arena, series->name, strlen(series->name));
  if (!series->file->name) return false;
  if (series->source.arrow) return (*sheet = sheet_open_arrow(&request, series->source.arrow));
  if (series->source.paths) return members_of_list(&series->members, series->source.paths, &series->arena);
  if (series->source.zip) request.progress = NULL;
  const char *path = series->source.path;
  if (path && !series->is_member && path_is_folder(path))
    return members_of_folder(&series->members, path, &request);
  return open_file(series, &request, sheet);
}

static Sheet *open_tab(Series *series, SheetRequest request) {
  Input *input = arena_copy(request.arena, series->file, 1, sizeof *input);
  if (!input) return NULL;
  input->index = request.input->index;
  request.input = input;
  Records *records =
      workbook_start(series->workbook, series->tabs.items[series->next++], input, request.arena);
  return records ? sheet_open_records(&request, records) : NULL;
}

static bool start_member(Series *series, const SheetRequest *request) {
  size_t index = series->next++;
  const Member *member = &series->members.items[index];
  Source source = {.path = series->zip ? NULL : member->name, .fd = -1, .zip = series->zip};
  series_free(series->member);
  series->member = series_new(source, member->name);
  if (!series->member) return false;
  series->member->is_member = !series->source.paths;
  return series->zip
             ? zip_start_part(series->zip, member->part)
             : ahead_take(&series->ahead, &series->members, index, request, &series->member->unpacked);
}

bool series_next(Series *series, const SheetRequest *request, Sheet **sheet) {
  *sheet = NULL;
  if (!series->file && !open_source(series, *request, sheet)) return false;
  if (series->next < series->tabs.count) {
    *sheet = open_tab(series, *request);
    return *sheet;
  }
  while (!*sheet && series_has_more(series)) {
    bool goes_on = series->member && series_has_more(series->member);
    if ((!goes_on && !start_member(series, request)) || !series_next(series->member, request, sheet))
      return false;
  }
  return true;
}

bool series_has_more(const Series *series) {
  return series->next < series->tabs.count + series->members.count ||
         (series->member && series_has_more(series->member));
}

const SheetTab *series_tabs(const Series *series, size_t *count) {
  if (series->member) return series_tabs(series->member, count);
  *count = 0;
  return series->workbook ? workbook_tabs(series->workbook, count) : NULL;
}

void series_free(Series *series) {
  if (!series) return;
  series_free(series->member);
  ahead_free(&series->ahead);
  workbook_free(series->workbook);
  zip_close(series->zip);
  arena_free(&series->arena);
  memory_free(series);
}
