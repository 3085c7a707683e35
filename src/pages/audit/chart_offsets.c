/* The judges' offsets: a bar for each judge, or a histogram where they are many. Zero is in the middle. */
#include "pages/audit/charts.h"
#include "write/html/html.h"

#include <math.h>

enum {
  MOST_BARS = 40,
  HALF_WIDTH = 160,
  VALUE_WIDTH = 64,
  HALF_BINS = 20,
  BIN_WIDTH = 14,
  BINS_HEIGHT = 160,
};

static const char *side_of(double offset) { return offset < 0 ? "below" : "above"; }

static void print_offset(Buffer *out, const Chart *chart, double offset, double greatest) {
  if (offset > 0) buffer_add_byte(out, '+');
  chart_print_value(out, offset, chart->marking->format, chart_places_for(greatest * 3));
  buffer_add_string(out, "</text>\n");
}

static void print_bars(Buffer *out, const Chart *chart, double greatest) {
  size_t left = 0;
  for (size_t i = 0; i < chart->judge_count; i++)
    left = size_max(left, chart_name_width(chart->contest->judges[chart->judges[i].judge]));
  size_t middle = left + VALUE_WIDTH + HALF_WIDTH;
  size_t height = chart->judge_count * CHART_LINE;
  chart_open(out, middle + HALF_WIDTH + VALUE_WIDTH, height, "Bar chart of each judge's offset");
  for (size_t i = 0; i < chart->judge_count; i++) {
    double offset = chart->judges[i].offset;
    size_t length = (size_t)lround(fabs(offset) / greatest * HALF_WIDTH);
    size_t y = i * CHART_LINE + CHART_LINE / 2;
    buffer_format(out, "<path class=\"guide\" d=\"M%zu %zuH%zu\"/><text y=\"%zu\"", left, y,
                  offset < 0 ? middle - length - VALUE_WIDTH : middle, y);
    chart_end_with_name(out, chart->contest->judges[chart->judges[i].judge]);
    buffer_format(out, "<rect class=\"%s\" x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%d\" rx=\"2\"/>",
                  side_of(offset), offset < 0 ? middle - length : middle, y - CHART_LINE / 4, length,
                  CHART_LINE / 2);
    buffer_format(out, "<text class=\"faint%s\" x=\"%zu\" y=\"%zu\">", offset < 0 ? " end" : "",
                  offset < 0 ? middle - length - CHART_CHARACTER : middle + length + CHART_CHARACTER, y);
    print_offset(out, chart, offset, greatest);
  }
  buffer_format(out, "<path class=\"axis\" d=\"M%zu 0V%zu\"/>", middle, height);
}

static void print_histogram(Buffer *out, const Chart *chart, double greatest) {
  size_t counts[2 * HALF_BINS] = {0};
  size_t most = 1;
  for (size_t i = 0; i < chart->judge_count; i++) {
    size_t bin =
        size_min((size_t)((chart->judges[i].offset / greatest + 1) * HALF_BINS), COUNT_OF(counts) - 1);
    most = size_max(most, ++counts[bin]);
  }
  size_t base = CHART_LINE + BINS_HEIGHT;
  size_t right = VALUE_WIDTH + COUNT_OF(counts) * BIN_WIDTH;
  chart_open(out, right + VALUE_WIDTH / 2, base + CHART_LINE, "Histogram of the judges' offsets");
  buffer_format(
      out,
      "<path class=\"guide\" d=\"M%d %dH%zu\"/><text class=\"faint\" x=\"%d\" y=\"%d\">%zu judges</text>\n",
      VALUE_WIDTH, CHART_LINE, right, VALUE_WIDTH, CHART_LINE / 2, most);
  for (size_t bin = 0; bin < COUNT_OF(counts); bin++) {
    size_t height = (counts[bin] * BINS_HEIGHT + most - 1) / most;
    buffer_format(out, "<rect class=\"%s\" x=\"%zu\" y=\"%zu\" width=\"%d\" height=\"%zu\"/>\n",
                  side_of((double)bin - HALF_BINS), VALUE_WIDTH + bin * BIN_WIDTH + 1, base - height,
                  BIN_WIDTH - 2, height);
  }
  buffer_format(out, "<path class=\"axis\" d=\"M%d %zuH%zu\"/>", VALUE_WIDTH, base, right);
  for (int half = -2; half <= 2; half++) {
    buffer_format(out, "<text class=\"mark faint\" x=\"%d\" y=\"%zu\">",
                  VALUE_WIDTH + (half + 2) * HALF_BINS / 2 * BIN_WIDTH, base + CHART_LINE / 2);
    print_offset(out, chart, greatest * half / 2, greatest);
  }
}

void chart_print_offsets(Buffer *out, const Chart *chart) {
  if (chart->judge_count < 2) return;
  double greatest = fmax(-chart->judges[0].offset, chart->judges[chart->judge_count - 1].offset);
  if (greatest <= 0) return;
  (chart->judge_count <= MOST_BARS ? print_bars : print_histogram)(out, chart, greatest);
  chart_close(out);
  buffer_add_string(out, "<b>Judges' offsets: ");
  html_add_prose(out, chart->marking->label);
  buffer_format(
      out,
      ".</b> %s <span class=\"key below\">below</span> or <span class=\"key above\">above</span> the others, "
      "allowing for the entries that they saw.</figcaption></figure>\n",
      chart->judge_count <= MOST_BARS ? "How far each judge marks" : "How many judges mark how far");
}
