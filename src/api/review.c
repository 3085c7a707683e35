#include "api/objects.h"

bool podium_write_audit(const podium_standings *standings, const podium_output *output,
                        size_t *prize_findings, podium_error *error) {
  if (prize_findings) *prize_findings = 0;
  if (!check_output_format(output, PODIUM_AUDIT, error)) return false;
  if (!standings->tally.options.audits)
    return error_refuse(error, "an audit needs every row; set the tally's option `audit` before reading");
  Diagnostics diagnostics = {0};
  Destination destination = output->destination;
  destination.diagnostics = &diagnostics;
  Audit audit;
  bool ok =
      (audit_make(&audit, &standings->standings) && output->format->write_audit(&audit, &destination)) ||
      error_from(error, &diagnostics);
  if (ok && prize_findings) *prize_findings = audit.prize_count;
  audit_free(&audit);
  diagnostics_free(&diagnostics);
  return ok;
}
