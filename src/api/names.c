#include "base/text/names.h"

#include <podium.h>

size_t podium_name_distance(const char *a, const char *b) { return names_distance(text_of(a), text_of(b)); }
