/* Stands in for libFuzzer, with any compiler: gives the target each file that is named, once. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int main(int count, char **paths) {
  fuzz_require(count > 1, "there are files to replay");
  for (int i = 1; i < count; i++) {
    (void)fprintf(stderr, "%s\n", paths[i]);
    FILE *file = fopen(paths[i], "rb");
    struct stat status = {0};
    fuzz_require(file && fstat(fileno(file), &status) == 0, "the file opens");
    size_t size = (size_t)status.st_size;
    uint8_t *bytes = malloc(size + (size == 0)); /* With no padding, so that a read past the end shows. */
    fuzz_require(bytes && fread(bytes, 1, size, file) == size && fclose(file) == 0, "the file can be read");
    (void)LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
  }
  return 0;
}
