#include "api/objects.h"

bool podium_write_audit(const podium_standings *standings, const podium_output *output,
                        size_t *prize_findings, podium_error *error) {
  (void)standings, (void)output;
  if (prize_findings) *prize_findings = 0;
  return error_say(error, PODIUM_BAD_REQUEST, "podium: this build cannot audit");
}
