/* The files of a folder or a zip that are taken for sheets, in the order of their names. Hidden files, those
 * that systems and editors leave about, and rules are passed over. */
#ifndef PODIUM_READ_STREAM_MEMBERS_H
#define PODIUM_READ_STREAM_MEMBERS_H

#include "read/stream/zip.h"

typedef struct {
  const char *name; /* With the name of the folder or zip before it. For a folder's file it is the path. */
  size_t part;      /* In the zip. */
} Member;

/* A folder or a zip has one at least. */
typedef struct {
  Member *items;
  size_t count;
} Members;

/* The request's input is the folder or the zip, and the list is made in its arena. A folder's own folders are
 * left out, but not a zip's, since zipping a folder puts every file in one. */
bool members_of_folder(Members *members, const char *path, const SheetRequest *request);
bool members_of_zip(Members *members, const Zip *zip, const SheetRequest *request);

/* These are all taken, in the order given. The paths, which end with a NULL, are not copied. */
bool members_of_list(Members *members, const char *const *paths, Arena *arena);

#endif
