/* The files under rules/, compiled in. */
#ifndef PODIUM_RULES_BUILTIN_H
#define PODIUM_RULES_BUILTIN_H

#include <stddef.h>

typedef struct {
  const char *name, *text;
} Builtin;

/* NULL after the last. */
const Builtin *builtin_at(size_t index);

#endif
