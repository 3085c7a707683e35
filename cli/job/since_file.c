#include "job/since_file.h"

#include "job/inputs.h"
#include "message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static podium_status cannot_read(const SinceFile *file, int cause) {
  return complain(PODIUM_SYSTEM_ERROR, "cannot read the earlier standings %s: %s%s", shown(file->name).text,
                  strerror(cause), cause == ENOENT ? "; leave out --since until there are some" : "");
}

static podium_status copy(SinceFile *file, FILE *from) {
  FILE *to = open_memstream(&file->bytes, &file->size);
  if (!to) return complain_of_memory();
  char block[BUFSIZ];
  bool is_kept = true;
  while (is_kept && !feof(from) && !ferror(from)) {
    size_t size = fread(block, 1, sizeof block, from);
    is_kept = fwrite(block, 1, size, to) == size;
  }
  int cause = errno;
  if (fclose(to) != 0 || !is_kept || !file->bytes) return complain_of_memory();
  return ferror(from) ? cannot_read(file, cause) : PODIUM_OK;
}

podium_status since_file_load(SinceFile *file, const Options *options) {
  const char *path = options->last[OPTION_SINCE];
  if (!path) return PODIUM_OK;
  file->name = input_name(path);
  if (is_standard_input(path)) return copy(file, stdin);
  FILE *from = fopen(path, "rbe");
  if (!from) return cannot_read(file, errno);
  podium_status status = copy(file, from);
  (void)fclose(from);
  return status;
}

bool since_file_pass(const SinceFile *file, podium_tally *tally, podium_error *error) {
  return !file->name ||
         podium_tally_since(tally, podium_input_new_buffer(file->name, file->bytes, file->size), error);
}
