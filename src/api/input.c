#include "api/objects.h"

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

/* A negative one would stand for an empty buffer. No process has INT_MAX open, so reading fails as it should.
 */
podium_input *podium_input_new_fd(const char *name, int fd) {
  return input_new(name, (Source){.fd = fd < 0 ? INT_MAX : fd});
}

podium_input *podium_input_new_buffer(const char *name, const void *bytes, size_t size) {
  return input_new(name, (Source){.fd = -1, .bytes = {bytes, size}});
}

void podium_input_free(podium_input *input) { memory_free(input); }
