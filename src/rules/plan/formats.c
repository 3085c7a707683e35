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

/* That of the first input that the node is made of, and that has one. */
static PrintFormat carried_format(const Node *node, const PrintFormat *formats) {
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node_carries(node, i) && formats[node->inputs.items[i]->id] != FORMAT_PLAIN)
      return formats[node->inputs.items[i]->id];
  return FORMAT_PLAIN;
}

static bool is_quotient(const Node *node) {
  return node->kind == NODE_ARITHMETIC && memchr(node->operators, '/', node->inputs.count - 1);
}

static PrintFormat call_format(const Node *node, const PrintFormat *formats) {
  switch (node->function->printing) {
  case PRINTS_AS_ARGUMENTS: return carried_format(node, formats);
  case PRINTS_PLAIN_OF_QUOTIENTS:
    return is_quotient(node->inputs.items[0]) ? FORMAT_PLAIN : carried_format(node, formats);
  case PRINTS_TIME: return FORMAT_TIME;
  case PRINTS_HEX: return FORMAT_HEX;
  case PRINTS_PLAIN: break;
  }
  return FORMAT_PLAIN;
}

static PrintFormat format_of(const Node *node, const PrintFormat *formats) {
  switch (node->kind) {
  case NODE_READ: return node->variant >= READ_DATE ? FORMAT_DATE : formats[node->id];
  case NODE_CONSTANT: return (PrintFormat)node->variant;
  case NODE_ARITHMETIC: return arithmetic_format(node, formats);
  default: return node->function ? call_format(node, formats) : carried_format(node, formats);
  }
}

void plan_spread_formats(const Plan *plan, PrintFormat *formats) {
  for (size_t id = 0; id < plan->node_count; id++) formats[id] = format_of(plan->nodes[id], formats);
}
