/* Builds a workbook's zip in memory. */
#ifndef PODIUM_TESTS_WORKBOOK_SUPPORT_H
#define PODIUM_TESTS_WORKBOOK_SUPPORT_H

#include "read/workbook/tabs.h"
#include "unit/read/records_support.h"

#include <minizip/zip.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  const char *name, *content;
} ZipPart;

static inline Buffer read_file(const char *path) {
  Buffer bytes = {0};
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  for (size_t got = 1; got > 0; bytes.size += got) got = fread(buffer_room(&bytes, BUFSIZ), 1, BUFSIZ, file);
  assert_int_equal(fclose(file), 0);
  return bytes;
}

/* Parts are stored, not deflated, so that a test can find their bytes. */
static inline Buffer make_zip(const ZipPart *parts, size_t count) {
  char path[] = P_tmpdir "/podium-test-XXXXXX";
  assert_int_equal(close(mkstemp(path)), 0);
  zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
  for (size_t i = 0; i < count; i++) {
    assert_int_equal(zipOpenNewFileInZip(zip, parts[i].name, NULL, NULL, 0, NULL, 0, NULL, 0, 0), ZIP_OK);
    assert_int_equal(zipWriteInFileInZip(zip, parts[i].content, (unsigned)strlen(parts[i].content)), ZIP_OK);
  }
  assert_int_equal(zipClose(zip, NULL), ZIP_OK);
  Buffer bytes = read_file(path);
  assert_int_equal(unlink(path), 0);
  return bytes;
}

/* The tab that would be chosen, which owns its workbook. */
typedef struct {
  Records records;
  Records *tab;
  Zip *zip;
  Workbook *workbook;
} ChosenTab;

static inline bool chosen_tab_next(Records *records, Record *record, bool *ended) {
  Records *tab = ((ChosenTab *)records)->tab;
  return tab->next(tab, record, ended);
}

static inline bool chosen_tab_begin(Records *records) {
  return ((ChosenTab *)records)->tab->begin(((ChosenTab *)records)->tab);
}

static inline void chosen_tab_warn(Records *records) {
  ((ChosenTab *)records)->tab->warn(((ChosenTab *)records)->tab);
}

static inline void chosen_tab_close(Records *records) {
  workbook_free(((ChosenTab *)records)->workbook);
  zip_close(((ChosenTab *)records)->zip);
  free(records);
}

static inline Records *open_chosen_tab(Stream *stream, const SheetRequest *request) {
  ChosenTab *chosen = memory_zeroed(1, sizeof *chosen);
  chosen->records =
      (Records){chosen_tab_next, chosen_tab_close, .begin = chosen_tab_begin, .warn = chosen_tab_warn};
  chosen->zip = zip_open(stream, request->input, request->diagnostics);
  if (chosen->zip) chosen->workbook = workbook_open(chosen->zip, request->diagnostics);
  Choice choice;
  if (chosen->workbook && tabs_choose(&choice, request->arena, chosen->workbook, request))
    chosen->tab = workbook_start(chosen->workbook, choice.items[0], request->input, request->arena);
  if (chosen->tab) return &chosen->records;
  chosen_tab_close(&chosen->records);
  return NULL;
}

/* Frees the zip. */
static inline void expect_workbook(Buffer zip, const char *sheet, const char *expected) {
  expect_records(open_chosen_tab, buffer_text(&zip), sheet, expected);
  buffer_free(&zip);
}

#endif
