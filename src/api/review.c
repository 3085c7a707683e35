#include "api/objects.h"
#include "pages/audit_page.h"

static const struct {
  const char *format;
  AuditWriter *write;
} WRITERS[] = {{"table", audit_write_text}, {"json", audit_write_json}, {"html", audit_write_html}};

static AuditWriter *find_writer(const char *format) {
  for (size_t i = 0; i < COUNT_OF(WRITERS); i++)
    if (strcmp(WRITERS[i].format, format) == 0) return WRITERS[i].write;
  return NULL;
}

bool podium_write_audit(const podium_standings *standings, const podium_output *output,
                        size_t *prize_findings, podium_error *error) {
  if (prize_findings) *prize_findings = 0;
  AuditWriter *write = find_writer(output->format->name);
  if (!write)
    return error_say(error, PODIUM_BAD_REQUEST,
                     "podium: an audit cannot be written as %s; use table, json or html",
                     output->format->name);
  if (!standings->tally.options.audits)
    return error_say(error, PODIUM_BAD_REQUEST,
                     "podium: an audit needs every row; set the tally's option `audit` before reading");
  Diagnostics diagnostics = {0};
  Destination destination = output->destination;
  destination.diagnostics = &diagnostics;
  Audit audit;
  bool ok = (audit_make(&audit, &standings->standings) && write(&audit, &destination)) ||
            error_from(error, &diagnostics);
  if (ok && prize_findings) *prize_findings = audit.prize_count;
  audit_free(&audit);
  diagnostics_free(&diagnostics);
  return ok;
}
