/* What the command itself says on standard error. */
#ifndef PODIUM_CLI_MESSAGE_H
#define PODIUM_CLI_MESSAGE_H

#include <podium.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Prints "podium: " and a line. Returns `status`, for the caller to return. */
podium_status complain(podium_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints the library's message, and returns its status. */
podium_status complain_of(const podium_error *error);

podium_status complain_of_memory(void);

/* `cause` is an errno. */
podium_status complain_of_writing(const char *name, int cause);

/* An argument with its control characters made visible, cut short if it is long. Use it in place, as in
 * `shown(path).text`. */
typedef struct {
  char text[400];
} Shown;

Shown shown(const char *argument);

/* Finds the name that was probably meant: set `typed`, and offer each name in turn. */
typedef struct {
  const char *typed;
  const char *name; /* NULL while none is near enough. */
  size_t distance;
} Nearest;

void hint_offer(Nearest *nearest, const char *name);

#endif
