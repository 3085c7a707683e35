#include "api/objects.h"

bool podium_write_explanation(const podium_standings *standings, const char *entry, const char *other,
                              const podium_output *output, podium_error *error) {
  (void)standings, (void)entry, (void)other, (void)output;
  return error_say(error, PODIUM_BAD_REQUEST, "podium: this build cannot explain");
}
