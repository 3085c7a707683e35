#include "pages/audit/audit_page.h"

#include "pages/audit/charts.h"
#include "write/html/html.h"

static const char STYLESHEET[] = {
#include "audit.css.inc"
};

/* The page's title stands for the report's heading. */
static void print_and_free(Buffer *out, Document *document) {
  Document body = *document;
  if (body.block_count > 0 && body.blocks->kind == BLOCK_HEADING) body.blocks++, body.block_count--;
  document_print_html(out, &body, 1);
  document_free(document);
}

static void print_contest(Buffer *out, const Audit *audit, size_t contest, const uint32_t *positions) {
  Document document = {0};
  audit_describe_contest(audit, contest, &document);
  print_and_free(out, &document);
  Arena arena = {0};
  Chart chart = {.standings = audit->standings,
                 .contest = &audit->contests[contest],
                 .positions = positions,
                 .arena = &arena};
  for (size_t i = 0; i < chart.contest->marking_count; i++) {
    chart.marking = &chart.contest->markings[i];
    if (!chart.marking->judge_stats || !chart_order_judges(&chart)) continue;
    chart_print_offsets(out, &chart);
    chart_print_heat_map(out, &chart);
  }
  if (arena.failed) buffer_fail(out);
  arena_free(&arena);
}

bool audit_write_html(const Audit *audit, const Destination *destination) {
  const Standings *standings = audit->standings;
  uint32_t *positions = memory_array(standings->scores->entries.count, sizeof *positions);
  if (!positions) return false;
  for (uint32_t at = 0; at < standings->scores->entries.count; at++)
    positions[standings_entry(standings, at)] = at;
  Buffer out = {0};
  Document document = {0};
  page_open(&out, standings, "Audit", STYLESHEET);
  buffer_format(&out, "<div class=\"prose\">\n<section class=\"card findings%s\">\n",
                audit->prize_count > 0 ? " grave" : "");
  audit_describe_findings(audit, &document);
  print_and_free(&out, &document);
  buffer_add_string(&out, "</section>\n");
  bool ok = true;
  for (size_t contest = 0; ok && contest < audit->contest_count; contest++) {
    print_contest(&out, audit, contest, positions);
    ok = destination_send_some(destination, &out);
  }
  audit_describe_basis(audit, &document);
  print_and_free(&out, &document);
  buffer_add_string(&out, "</div>\n");
  page_close(&out, standings, FOOT_WITHOUT_FINGERPRINTS);
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  memory_free(positions);
  return ok;
}
