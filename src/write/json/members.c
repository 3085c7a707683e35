#include "write/json/members.h"

void json_begin_report(Json *json, const Standings *standings) {
  json_object(json, NULL);
  json_break(json, 2);
  json_text_or_null(json, "title", standings->plan->rules->title);
}

static void add_warning(Json *json, const Diagnostic *warning) {
  json_object(json, NULL);
  json_string(json, "code", warning->code);
  json_string(json, "message", warning->message);
  json_string(json, "file", warning->at.file ? warning->at.file : "");
  json_array(json, "lines");
  for (size_t i = 0; i < warning->line_count; i++) json_count(json, NULL, warning->lines[i]);
  json_end_array(json);
  json_array(json, "cures");
  for (size_t i = 0; i < warning->cure_count; i++) json_string(json, NULL, diagnostic_cure(warning, i));
  json_end_array(json);
  json_end_object(json);
}

void json_end_report(Json *json, const Diagnostics *diagnostics) {
  json_section(json, "warnings");
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    json_break(json, 4);
    add_warning(json, &diagnostics->warnings[i]);
  }
  if (diagnostics->warning_count > 0) json_break(json, 2);
  json_end_array(json);
  json_break(json, 0);
  json_end_object(json);
  json_end_document(json);
}

void json_section(Json *json, const char *key) {
  json_break(json, 2);
  json_array(json, key);
}

void json_end_section(Json *json) {
  json_break(json, 2);
  json_end_array(json);
}

static void add_keys(Json *json, const char *key, const Standings *standings, size_t from, size_t to,
                     size_t index) {
  json_object(json, key);
  for (size_t k = from; k < to; k++) {
    json_label(json, standings->plan->keys[k].label);
    json_text(json, NULL, cell_text(standings->scores->entries.keys[k][index]));
  }
  json_end_object(json);
}

void json_contest(Json *json, const char *key, const Standings *standings, size_t contest) {
  add_keys(json, key, standings, 0, standings->plan->contest_key_count, contest);
}

void json_entry(Json *json, const char *key, const Standings *standings, uint32_t entry) {
  add_keys(json, key, standings, standings->plan->contest_key_count, standings->plan->key_count, entry);
}

void json_line(Json *json, const char *key, const Standings *standings, Line line) {
  json_object(json, key);
  json_string(json, "file", context_input(&standings->tally->context, line)->name);
  json_count(json, "line", line_number(line));
  json_end_object(json);
}
