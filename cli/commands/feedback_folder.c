#include "commands/feedback_folder.h"

#include "destination.h"
#include "message.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A page that was there before. */
typedef struct {
  char *path;
  bool is_replaced;
} OldPage;

typedef struct {
  const char *path;
  OldPage *old; /* In the order of their paths. */
  size_t old_count;
  podium_status status; /* Of a failure that has been reported. */
} PageFolder;

/* The caller frees it. */
static char *path_within(const char *folder, const char *name) {
  char *path = NULL;
  return asprintf(&path, "%s/%s", folder, name) >= 0 ? path : NULL;
}

static int is_web_page(const struct dirent *file) {
  const char *dot = strrchr(file->d_name, '.');
  return file->d_name[0] != '.' && dot && strcasecmp(dot, ".html") == 0;
}

static bool is_feedback(const char *path) {
  struct stat facts;
  char start[513] = "";
  FILE *file = lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
  if (!file) return false;
  (void)!fread(start, 1, sizeof start - 1, file);
  (void)fclose(file);
  return strstr(start, PODIUM_FEEDBACK_MARK) != NULL;
}

static podium_status add_old_page(PageFolder *folder, const char *name) {
  char *path = path_within(folder->path, name);
  if (!path) return complain_of_memory();
  folder->old[folder->old_count++].path = path;
  if (!is_feedback(path))
    return complain(
        PODIUM_BAD_REQUEST,
        "%s is not podium's feedback, and might be overwritten; give the feedback a folder of its own",
        shown(path).text);
  return PODIUM_OK;
}

static int compare_pages(const void *a, const void *b) {
  return strcmp(((const OldPage *)a)->path, ((const OldPage *)b)->path);
}

static podium_status list_old_pages(PageFolder *folder) {
  struct dirent **files = NULL;
  int count = scandir(folder->path, &files, is_web_page, alphasort);
  if (count < 0) return errno == ENOENT ? PODIUM_OK : complain_of_writing(folder->path, errno);
  folder->old = calloc((size_t)count + 1, sizeof *folder->old);
  podium_status status = folder->old ? PODIUM_OK : complain_of_memory();
  for (int i = 0; i < count; i++) {
    if (folder->old && status == PODIUM_OK) status = add_old_page(folder, files[i]->d_name);
    free(files[i]);
  }
  free((void *)files);
  if (folder->old) qsort(folder->old, folder->old_count, sizeof(OldPage), compare_pages);
  return status;
}

static void forget_old_pages(PageFolder *folder) {
  for (size_t i = 0; i < folder->old_count; i++) free(folder->old[i].path);
  free(folder->old);
}

podium_status feedback_folder_check(const char *path) {
  PageFolder folder = {.path = path};
  podium_status status = list_old_pages(&folder);
  forget_old_pages(&folder);
  return status;
}

static podium_status write_file(const char *path, const char *bytes, size_t size) {
  Destination destination;
  podium_status status = destination_choose(&destination, path);
  if (status == PODIUM_OK) status = destination_open(&destination);
  if (status != PODIUM_OK) return status;
  (void)destination_write(&destination, bytes, size);
  return destination_commit(&destination);
}

static bool write_page(void *context, const char *name, const char *bytes, size_t size) {
  PageFolder *folder = context;
  char *path = path_within(folder->path, name);
  if (mkdir(folder->path, 0777) != 0 && errno != EEXIST)
    folder->status = complain_of_writing(folder->path, errno);
  else
    folder->status = path ? write_file(path, bytes, size) : complain_of_memory();
  OldPage *old = path && folder->old ? bsearch(&(OldPage){path, false}, folder->old, folder->old_count,
                                               sizeof *old, compare_pages)
                                     : NULL;
  if (old) old->is_replaced = true;
  free(path);
  return folder->status == PODIUM_OK;
}

/* The caller frees it. NULL where there is none. */
static char *read_index(const PageFolder *folder) {
  char *path = path_within(folder->path, "index.html");
  FILE *file = path ? fopen(path, "rb") : NULL;
  free(path);
  if (!file) return NULL;
  char *index = NULL;
  bool ok = getdelim(&index, &(size_t){0}, '\0', file) > 0;
  (void)fclose(file);
  if (!ok) free(index);
  return ok ? index : NULL;
}

/* A copy that someone has made of a page, to edit it, is not in the index. */
static bool is_listed(const OldPage *page, const char *index) {
  const char *name = strrchr(page->path, '/') + 1;
  for (const char *at = index; at && (at = strstr(at, name)); at++)
    if (at > index && at[-1] == '"') return true;
  return false;
}

static podium_status remove_stale_pages(const PageFolder *folder, const char *index) {
  for (size_t i = 0; i < folder->old_count; i++)
    if (!folder->old[i].is_replaced && is_listed(&folder->old[i], index) && unlink(folder->old[i].path) != 0)
      return complain_of_writing(folder->old[i].path, errno);
  return PODIUM_OK;
}

podium_status feedback_folder_write(const char *path, const podium_standings *standings,
                                    podium_error *error) {
  PageFolder folder = {.path = path};
  podium_status status = list_old_pages(&folder);
  char *index = read_index(&folder);
  if (status == PODIUM_OK && !podium_write_feedback(standings, write_page, &folder, error))
    status = folder.status != PODIUM_OK ? folder.status : complain_of(error);
  if (status == PODIUM_OK) status = remove_stale_pages(&folder, index);
  free(index);
  forget_old_pages(&folder);
  return status;
}
