#include "rules/builtin.h"

#include "base/memory.h"

static const Builtin BUILTINS[] = {
#include "builtin_rules.inc"
};

const Builtin *builtin_at(size_t index) { return index < COUNT_OF(BUILTINS) ? &BUILTINS[index] : NULL; }
