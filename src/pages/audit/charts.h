/* The audit's drawings, as inline SVG in a <figure>. Their size has a bound: where entries or judges are
 * many, they are drawn in groups. */
#ifndef PODIUM_PAGES_AUDIT_CHARTS_H
#define PODIUM_PAGES_AUDIT_CHARTS_H

#include "audit/audit.h"

typedef struct {
  double offset; /* 0 where it has none. */
  uint32_t judge;
} ChartJudge;

/* What one pair of drawings is about. */
typedef struct {
  const Standings *standings;
  const ContestAudit *contest;
  const Marking *marking;
  const uint32_t *positions; /* For each entry. */
  ChartJudge *judges;        /* Those who gave a mark, from the lowest offset to the highest. */
  size_t judge_count;
  Arena *arena;
} Chart;

/* Sets `judges` and `judge_count`. The marking must have `judge_stats`. */
bool chart_order_judges(Chart *chart);

/* Drawings are laid out in whole units, a line of text being this high and a character about this wide. */
enum { CHART_LINE = 24, CHART_CHARACTER = 7, CHART_LONGEST_NAME = 26 };

/* The caption follows chart_close, and then "</figcaption></figure>". */
void chart_open(Buffer *out, size_t width, size_t height, const char *description);
void chart_close(Buffer *out);

/* Ends a <text> whose attributes have been printed. A long name is shortened, and is whole in a tooltip. */
void chart_end_with_name(Buffer *out, Text name);
size_t chart_name_width(Text name);

/* Rounded to `places`. One that is too large to draw prints nothing. */
void chart_print_value(Buffer *out, double value, PrintFormat format, int places);

/* The places that give numbers up to this size about three digits. */
int chart_places_for(double size);

void chart_print_heat_map(Buffer *out, const Chart *chart);
void chart_print_offsets(Buffer *out, const Chart *chart);

#endif
