/* A page of feedback for each entry, and an index of them for the organiser. */
#ifndef PODIUM_PAGES_FEEDBACK_FEEDBACK_FILES_H
#define PODIUM_PAGES_FEEDBACK_FEEDBACK_FILES_H

#include "write/writer.h"

enum { FEEDBACK_ENTRIES_LIMIT = 50000 };

/* The index comes last. The standings must be as feedback_prepare needs them. */
bool write_feedback_files(const Standings *standings, podium_file_fn *take, void *context,
                          Diagnostics *diagnostics);

/* The same pages with their entries' keys, and no index. */
bool write_feedback_pages(const Standings *standings, podium_page_fn *take, void *context,
                          Diagnostics *diagnostics);

/* The files, in one. */
Writer write_feedback_zip;

#endif
