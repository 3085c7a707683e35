#include "read/stream/members.h"

#include "base/platform/files.h"

#include <stdlib.h>

static const char *const PASSED_OVER[] = {".*",  "__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini",
                                          "~$*", "*~",       "#*#",    "*.podium"};

static bool is_passed_over(const char *name) {
  for (size_t i = 0; i < COUNT_OF(PASSED_OVER); i++)
    if (file_name_matches(name, PASSED_OVER[i])) return true;
  return false;
}

static Member *add(Members *members, Arena *arena, const char *container, const char *name) {
  Buffer path = {0};
  buffer_add_string(&path, container);
  if (path.size > 0 && path.bytes[path.size - 1] != '/') buffer_add_byte(&path, '/');
  buffer_add_string(&path, name);
  const char *copy = path.failed ? NULL : arena_string(arena, path.bytes, path.size);
  buffer_free(&path);
  Member *member = copy ? arena_push(arena, &members->items, &members->count, sizeof *member) : NULL;
  if (member) member->name = copy;
  return member;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const Member *)a)->name, ((const Member *)b)->name);
}

static bool conclude(Members *members, const char *what, const SheetRequest *request) {
  if (members->count == 0)
    return diagnostics_fail(request->diagnostics, PODIUM_BAD_DATA, input_location(request->input, 0, 0),
                            "this %s has no files of scores in it", what);
  qsort(members->items, members->count, sizeof(Member), compare_names);
  return true;
}

typedef struct {
  Members *members;
  Arena *arena;
  const char *path;
  bool ok;
} FolderListing;

static bool list_file(void *context, const char *name) {
  FolderListing *listing = context;
  listing->ok = is_passed_over(name) || add(listing->members, listing->arena, listing->path, name);
  return listing->ok;
}

bool members_of_folder(Members *members, const char *path, const SheetRequest *request) {
  FolderListing listing = {members, request->arena, path, true};
  int error = folder_visit(path, list_file, &listing);
  if (error == 0) return listing.ok && conclude(members, "folder", request);
  return diagnostics_fail(request->diagnostics, PODIUM_SYSTEM_ERROR, input_location(request->input, 0, 0),
                          "cannot read this folder: %s", system_message(error).text);
}

/* A name that ends in a slash is a folder's. */
static bool is_sheet_part(const char *path, Buffer *step) {
  for (;; path += step->size + 1) {
    step->size = 0;
    buffer_add(step, (Text){path, strcspn(path, "/\\")});
    const char *name = buffer_string(step);
    if (step->failed || (is_passed_over(name) && strspn(name, ".") < step->size)) return false;
    if (path[step->size] == '\0') return step->size > 0;
  }
}

bool members_of_zip(Members *members, const Zip *zip, const SheetRequest *request) {
  Buffer step = {0};
  bool ok = true;
  for (size_t part = 0; ok && part < zip_part_count(zip); part++) {
    if (!is_sheet_part(zip_part_name(zip, part), &step)) continue;
    Member *member = add(members, request->arena, request->input->name, zip_part_name(zip, part));
    if (member) member->part = part;
    ok = member;
  }
  ok = ok && !step.failed;
  buffer_free(&step);
  return ok && conclude(members, "zip file", request);
}

bool members_of_list(Members *members, const char *const *paths, Arena *arena) {
  for (; *paths; paths++) {
    Member *member = arena_push(arena, &members->items, &members->count, sizeof *member);
    if (!member) return false;
    member->name = *paths;
  }
  return true;
}
