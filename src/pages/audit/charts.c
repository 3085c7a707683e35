#include "pages/audit/charts.h"

#include "base/text/display.h"
#include "write/html/html.h"

#include <math.h>
#include <stdlib.h>

static int compare_judges(const void *a, const void *b) {
  const ChartJudge *first = a;
  const ChartJudge *second = b;
  if (first->offset != second->offset) return first->offset < second->offset ? -1 : 1;
  return first->judge < second->judge ? -1 : first->judge > second->judge;
}

bool chart_order_judges(Chart *chart) {
  chart->judges = arena_array(chart->arena, chart->contest->judge_count, sizeof(ChartJudge));
  chart->judge_count = 0;
  if (!chart->judges) return false;
  for (uint32_t judge = 0; judge < chart->contest->judge_count; judge++) {
    const JudgeStats *stats = &chart->marking->judge_stats[judge];
    double offset =
        stats->count == 0 || number_is_blank(stats->offset) ? 0 : number_approximate(stats->offset);
    if (stats->count > 0)
      chart->judges[chart->judge_count++] = (ChartJudge){isfinite(offset) ? offset : 0, judge};
  }
  qsort(chart->judges, chart->judge_count, sizeof(ChartJudge), compare_judges);
  return true;
}

void chart_open(Buffer *out, size_t width, size_t height, const char *description) {
  buffer_format(out,
                "<figure class=\"card\"><div class=\"scroll\"><svg role=\"img\" aria-label=\"%s\" "
                "viewBox=\"0 0 %zu %zu\" style=\"--width:%zu\">\n",
                description, width, height, width);
}

void chart_close(Buffer *out) { buffer_add_string(out, "</svg></div>\n<figcaption>"); }

void chart_end_with_name(Buffer *out, Text name) {
  Buffer shown = {0};
  display_add(&shown, name);
  bool is_long = display_width(buffer_text(&shown)) > CHART_LONGEST_NAME;
  buffer_add_byte(out, '>');
  html_add(out, display_prefix(buffer_text(&shown), CHART_LONGEST_NAME - (is_long ? 1 : 0)));
  if (is_long) {
    buffer_add_string(out, "…<title>");
    html_add(out, name);
    buffer_add_string(out, "</title>");
  }
  buffer_add_string(out, "</text>\n");
  if (shown.failed) buffer_fail(out);
  buffer_free(&shown);
}

size_t chart_name_width(Text name) {
  return (size_min(display_width(name), CHART_LONGEST_NAME) + 1) * (CHART_CHARACTER + 1);
}

void chart_print_value(Buffer *out, double value, PrintFormat format, int places) {
  /* A small value gets the places that show its first digit. Past these, it is the noise of a sum. */
  enum { MOST_PLACES = 12 };
  while (places < MOST_PLACES && fabs(value) * (double)POWERS_OF_TEN[places] < 0.5) places++;
  double scaled = value * (double)POWERS_OF_TEN[places];
  if (fabs(scaled) < (double)POWERS_OF_TEN[LARGEST_SCALE])
    value_print(out, number_decimal(llround(scaled), places), format == FORMAT_TIME ? format : FORMAT_PLAIN,
                places);
}

int chart_places_for(double size) {
  int places = 0;
  while (places < PLACES_IN_FILES && size * (double)POWERS_OF_TEN[places] < 100) places++;
  return places;
}
