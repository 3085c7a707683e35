#include "api/objects.h"
#include "read/arrow/arrow_table.h"

#include <limits.h>

static podium_input *input_new(const char *name, Source source) {
  size_t size = strlen(name) + 1;
  podium_input *input = memory_array(1, sizeof *input + size);
  if (input) input->source = source;
  if (input) memcpy(input->name, name, size);
  return input;
}

podium_input *podium_input_new_file(const char *path) {
  podium_input *input = input_new(path, (Source){.fd = -1});
  if (input) input->source.path = input->name;
  return input;
}

/* After the name, which is the first path, come the list and then the paths. */
podium_input *podium_input_new_files(const char *const *paths, size_t count) {
  const char *name = count > 0 ? paths[0] : "";
  size_t list_at = (sizeof(podium_input) + strlen(name)) / sizeof(char *) + 1;
  size_t size = (list_at + count + 1) * sizeof(char *);
  for (size_t i = 0; i < count; i++) size += strlen(paths[i]) + 1;
  void *block = memory_array(size, 1);
  if (!block) return NULL;
  const char **list = (const char **)block + list_at;
  char *copy = (char *)(list + count + 1);
  for (size_t i = 0; i < count; i++) {
    list[i] = memcpy(copy, paths[i], strlen(paths[i]) + 1);
    copy += strlen(copy) + 1;
  }
  list[count] = NULL;
  podium_input *input = block;
  input->source = (Source){.paths = list, .fd = -1};
  memcpy(input->name, name, strlen(name) + 1);
  return input;
}

/* A negative one would stand for an empty buffer. No process has INT_MAX open, so reading fails as it should.
 */
podium_input *podium_input_new_fd(const char *name, int fd) {
  return input_new(name, (Source){.fd = fd < 0 ? INT_MAX : fd});
}

podium_input *podium_input_new_buffer(const char *name, const void *bytes, size_t size) {
  return input_new(name, (Source){.fd = -1, .bytes = {bytes, size}});
}

podium_input *podium_input_new_arrow(const char *name, ArrowArrayStream *stream) {
  podium_input *input = input_new(name, (Source){.fd = -1});
  if (!input) {
    arrow_stream_release(stream);
    return NULL;
  }
  input->arrow = *stream;
  input->source.arrow = &input->arrow;
  stream->release = NULL;
  return input;
}

void podium_input_free(podium_input *input) {
  if (input) arrow_stream_release(input->source.arrow);
  memory_free(input);
}

static void free_input(void *input) { podium_input_free(input); }

bool input_hand_over(podium_input *input, Arena *arena) { return arena_defer(arena, free_input, input); }
