/* Buffers standard output as glibc does. Line by line, it would fail at random before `| head -n 1`. */
#include <stdio.h>
#include <unistd.h>

__attribute__((constructor)) static void buffer_standard_output(void) {
  static char buffer[1 << 13];
  if (!isatty(STDOUT_FILENO)) (void)setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}
