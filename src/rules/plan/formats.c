/* Which values are times, dates or lots, so that they are printed as such. */
#include "rules/plan/plan.h"

static PrintFormat arithmetic_format(const Node *node, const PrintFormat *formats) {
  bool adds = node->operators[0] == '+' || node->operators[0] == '-';
  int dates = 0;
  int times = 0;
  for (size_t i = 0; i < node->inputs.count; i++) {
    PrintFormat format = formats[node->inputs.items[i]->id];
    int sign = i > 0 && (node->operators[i - 1] == '-' || node->operators[i - 1] == '/') ? -1 : 1;
    if (format == FORMAT_DATE) dates += sign;
    if (format == FORMAT_TIME || (adds && format == FORMAT_DATE)) times += adds ? 1 : sign;
  }
  if (adds) return dates == 1 ? FORMAT_DATE : times > 0 ? FORMAT_TIME : FORMAT_PLAIN;
  return times == 1 && node->operators[0] != '^' ? FORMAT_TIME : FORMAT_PLAIN;
}

/* That of the first of these inputs that has one. */
static PrintFormat shared_format(const Node *node, const PrintFormat *formats, size_t from, size_t to) {
  for (size_t i = from; i < to; i++)
    if (formats[node->inputs.items[i]->id] != FORMAT_PLAIN) return formats[node->inputs.items[i]->id];
  return FORMAT_PLAIN;
}

/* Such as an age, which is a time divided by the length of a year. */
static bool is_whole_quotient(const Node *rounding) {
  const Node *value = rounding->inputs.items[0];
  return rounding->variant != ROUND_HALF_AWAY && value->kind == NODE_ARITHMETIC &&
         memchr(value->operators, '/', value->inputs.count - 1);
}

static PrintFormat format_of(const Node *node, const PrintFormat *formats) {
  size_t count = node->inputs.count;
  switch (node->kind) {
  case NODE_READ: return node->variant >= READ_DATE ? FORMAT_DATE : formats[node->id];
  case NODE_CONSTANT: return (PrintFormat)node->variant;
  case NODE_LOT: return FORMAT_HEX;
  case NODE_ARITHMETIC: return arithmetic_format(node, formats);
  case NODE_FOLD: return node->variant == FOLD_COUNT ? FORMAT_PLAIN : shared_format(node, formats, 0, count);
  case NODE_SIDE:
  case NODE_IF:
  case NODE_DEFAULT:
  case NODE_EXTREME:
  case NODE_POOL: return shared_format(node, formats, 0, count);
  case NODE_NTH:
  case NODE_LIST_NTH: return shared_format(node, formats, 1, count);
  case NODE_ROUND: return is_whole_quotient(node) ? FORMAT_PLAIN : shared_format(node, formats, 0, 1);
  case NODE_ELAPSED: return FORMAT_TIME;
  case NODE_ABS:
  case NODE_BROADCAST:
  case NODE_FEED:
  case NODE_MEAN:
  case NODE_CUT:
  case NODE_MEDIAN:
  case NODE_OVERALL:
  case NODE_CALIBRATE: return shared_format(node, formats, 0, 1);
  default: return FORMAT_PLAIN;
  }
}

void plan_spread_formats(const Plan *plan, PrintFormat *formats) {
  for (size_t id = 0; id < plan->node_count; id++) formats[id] = format_of(plan->nodes[id], formats);
}
