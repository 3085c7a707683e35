/* What stands around every web page. The page forbids itself scripts and the network. */
#include "write/html/html.h"

#include <sha2.h>

static const char STYLESHEET[] = {
#include "page.css.inc"
};

static const char FINGERPRINTS_OPENING[] = "<h2>Fingerprints (SHA-256)</h2>\n<dl>\n";

void page_begin(Buffer *out, Text title, const char *kind, const char *styles) {
  buffer_add_string(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                         "<meta http-equiv=\"Content-Security-Policy\" "
                         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
  buffer_format(out, "<meta name=\"generator\" content=\"podium: %s\">\n<title>", kind);
  html_add(out, title);
  buffer_format(out, "%s%s</title>\n<style>\n%s%s</style>\n</head>\n<body>\n", title.size > 0 ? " – " : "",
                kind, STYLESHEET, styles);
}

void page_open(Buffer *out, const Standings *standings, const char *kind, const char *styles) {
  Text title = standings->plan->rules->title;
  page_begin(out, title, kind, styles);
  buffer_add_string(out, "<header>\n");
  if (title.size > 0) buffer_format(out, "<p class=\"kind\">%s</p>\n", kind);
  buffer_add_string(out, "<h1>");
  html_add_name(out, title.size > 0 ? title : text_of(kind));
  buffer_add_string(out, "</h1>\n</header>\n<main>\n");
}

static void print_cures(Buffer *out, const Diagnostic *warning) {
  if (warning->cure_count > 0)
    buffer_format(out, "<p>To settle it, put %s in the rules:</p>",
                  warning->cure_count > 1 ? "one of these" : "this");
  for (size_t i = 0; i < warning->cure_count; i++) {
    buffer_add_string(out, "<code>");
    html_add_prose(out, text_of(diagnostic_cure(warning, i)));
    buffer_add_string(out, "</code>");
  }
}

static void print_warnings(Buffer *out, const Diagnostics *diagnostics) {
  if (diagnostics->warning_count == 0) return;
  Buffer line = {0};
  buffer_add_string(out, "<h2>Warnings</h2>\n<ul class=\"warnings\">\n");
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    line.size = 0;
    Diagnostic without_cures = diagnostics->warnings[i];
    without_cures.cure_count = 0;
    diagnostic_print(&without_cures, "", &line);
    buffer_add_string(out, "<li>");
    html_add_prose(out, buffer_text(&line));
    print_cures(out, &diagnostics->warnings[i]);
    buffer_add_string(out, "</li>\n");
  }
  buffer_add_string(out, "</ul>\n");
  if (line.failed) buffer_fail(out);
  buffer_free(&line);
}

static void print_fingerprint(Buffer *out, const char *name, const char *sha256) {
  buffer_add_string(out, "<dt>");
  html_add_name(out, text_of(name));
  buffer_format(out, "</dt><dd>%s</dd>\n", sha256[0] ? sha256 : "not taken");
}

static void print_fingerprints(Buffer *out, const Rules *rules, const TallyContext *context) {
  buffer_add_string(out, FINGERPRINTS_OPENING);
  for (size_t i = 0; i < context->input_count; i++)
    if (!context_repeats_file(context, context->inputs[i]))
      print_fingerprint(out, context->inputs[i]->name, context->inputs[i]->sha256);
  for (size_t i = 0; i < rules->part_count; i++) {
    char sha256[SHA256_HEX_SIZE];
    Text saved = rules->parts[i]->saved;
    print_fingerprint(out, rules->parts[i]->name,
                      SHA256Data((const uint8_t *)saved.bytes, saved.size, sha256));
  }
  buffer_add_string(out, "</dl>\n");
}

/* The tabs of a workbook follow each other and share its fingerprint, which is listed once. */
static void print_nameless_fingerprints(Buffer *out, const TallyContext *context) {
  size_t lookup_count = context->plan->rules->lookup_count;
  const char *last = "";
  for (size_t i = 0; i < context->input_count; i++) {
    const Input *input = context->inputs[(i + lookup_count) % context->input_count]; /* The scores first. */
    if (!input->sha256[0] || strcmp(input->sha256, last) == 0) continue;
    if (!last[0]) buffer_add_string(out, FINGERPRINTS_OPENING);
    print_fingerprint(out, input->lookup.size > 0 ? "Lookup" : "Scores", input->sha256);
    last = input->sha256;
  }
  if (last[0]) buffer_add_string(out, "</dl>\n");
}

static void print_rules(Buffer *out, const Rules *rules) {
  buffer_add_string(out, "<h2>Rules</h2>\n<pre>\n");
  for (size_t i = 0; i < rules->part_count; i++) {
    const Part *part = rules->parts[i];
    if (part->is_criterion)
      buffer_add_string(out, rules->criteria[0].expr->span.part == part ? "rank by " : "then ");
    html_add_lines(out, part->text);
  }
  buffer_add_string(out, "</pre>\n");
}

void page_close(Buffer *out, const Standings *standings, Foot foot) {
  const Rules *rules = standings->plan->rules;
  buffer_add_string(out, "</main>\n<footer>\n");
  if (foot == FOOT_PUBLIC) {
    print_nameless_fingerprints(out, &standings->tally->context);
  } else if (foot != FOOT_BARE) {
    print_warnings(out, &standings->tally->diagnostics);
    print_rules(out, rules);
  }
  if (foot == FOOT_WHOLE) print_fingerprints(out, rules, &standings->tally->context);
  if (foot != FOOT_WITHOUT_FINGERPRINTS)
    buffer_add_string(out, "<p>Worked out by podium " PODIUM_VERSION ".</p>\n");
  buffer_add_string(out, "</footer>\n</body>\n</html>\n");
}
