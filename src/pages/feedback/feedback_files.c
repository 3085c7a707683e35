#include "pages/feedback/feedback_files.h"

#include "pages/feedback/feedback_page.h"
#include "pages/feedback/file_names.h"
#include "write/html/html.h"
#include "write/zip_file.h"

typedef struct {
  Feedback feedback;
  const Standings *standings;
  const char **names; /* For each entry. */
  bool *has_covered;  /* Likewise: a name was covered up in its comments. */
  Buffer out;
} Folder;

/* ---- The index ---- */

static void print_judge_columns(Folder *folder) {
  const PlanSheet *sheet = &folder->standings->plan->sheets[0];
  const bool *is_judge = folder->feedback.secrets.judge_columns;
  size_t count = 0;
  for (size_t c = 0; c < sheet->column_count; c++) count += is_judge[c];
  if (count == 0) return;
  buffer_add_string(&folder->out, "<p>The pages take these columns for judges, and do not name them: ");
  for (size_t c = 0, done = 0; c < sheet->column_count; c++) {
    if (!is_judge[c]) continue;
    buffer_add_joiner(&folder->out, done++, count);
    html_add_name(&folder->out, sheet->columns[c].name);
  }
  buffer_add_string(&folder->out,
                    ". If they are criteria, name them after <code>show</code> in the rules.</p>\n");
}

static void print_notice(Folder *folder) {
  const Plan *plan = folder->standings->plan;
  Buffer *out = &folder->out;
  buffer_add_string(out, "<div class=\"card notice\">\n<p>This list is for the organiser. Send each entry "
                         "its own page, and no other.</p>\n");
  if (plan->comments.count == 0)
    buffer_add_string(
        out,
        "<p>To add the judges' remarks, name their column after <code>comments</code> in the rules.</p>\n");
  else if (folder->feedback.secrets.knows_judges)
    buffer_add_string(
        out, "<p>Names of judges and of other entries are covered up in the comments. A nickname or a "
             "hint is not, so read them first.</p>\n");
  else
    buffer_add_string(
        out, "<p>Other entries' names are covered up in the comments, but no judges were found. If the sheet "
             "has them, name their column after <code>judge</code> in the rules.</p>\n");
  print_judge_columns(folder);
  buffer_add_string(out, "</div>\n");
}

static void print_index_row(Folder *folder, size_t position) {
  const Standings *standings = folder->standings;
  uint32_t entry = standings_entry(standings, position);
  Buffer *out = &folder->out;
  buffer_format(out, "<tr><td>%s",
                standings_is_shared(standings, position) ? "="
                : standings->half_places[position]       ? ""
                                                         : "–");
  number_print(out, standings_place(standings, position), 1);
  buffer_add_string(out, "</td><th scope=\"row\">");
  html_add_entry(out, standings, entry);
  /* A displayed name may be two entries'. */
  for (size_t k = standings->plan->contest_key_count;
       standings->displayed.vector.cells && k < standings->plan->key_count; k++) {
    buffer_add_string(out, "<small>");
    html_add_name(out, cell_text(standings->scores->entries.keys[k][entry]));
    buffer_add_string(out, "</small>");
  }
  buffer_format(out, "</th><td><a href=\"%s\"><bdi>%s</bdi></a>%s</td></tr>\n", folder->names[entry],
                folder->names[entry],
                folder->has_covered[entry] ? "<small>a name is covered up</small>" : "");
}

static void print_index(Folder *folder) {
  const Standings *standings = folder->standings;
  Buffer *out = &folder->out;
  feedback_open_page(out, standings, (Text){0}, "Feedback");
  print_notice(folder);
  for (size_t contest = 0; contest < standings->scores->entries.contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    if (standings->plan->contest_key_count > 0) {
      buffer_add_string(out, "<h2>");
      html_add_contest(out, standings, contest);
      buffer_add_string(out, "</h2>\n");
    }
    buffer_add_string(
        out,
        "<div class=\"card index\"><table><thead><tr><th scope=\"col\">place</th><th scope=\"col\">entry</th>"
        "<th scope=\"col\">page</th></tr></thead><tbody>\n");
    for (size_t at = span.start; at < span.end; at++) print_index_row(folder, at);
    buffer_add_string(out, "</tbody></table></div>\n");
  }
  page_close(out, standings, FOOT_BARE);
}

/* ---- The files ---- */

static bool hand_over(Buffer *out, const char *name, podium_file_fn *take, void *context,
                      Diagnostics *diagnostics) {
  if (out->failed) return false;
  size_t size = out->size;
  out->size = 0;
  return take(context, name, out->bytes, size) ||
         diagnostics_fail(diagnostics, PODIUM_SYSTEM_ERROR, (Location){0}, "the page %s could not be written",
                          name);
}

bool write_feedback_files(const Standings *standings, podium_file_fn *take, void *context,
                          Diagnostics *diagnostics) {
  size_t count = standings->scores->entries.count;
  if (count > FEEDBACK_ENTRIES_LIMIT)
    return diagnostics_fail(
        diagnostics, PODIUM_BAD_DATA, (Location){0},
        "there are %zu entries, and feedback is for at most %d,%03d; leave some out with `where`", count,
        FEEDBACK_ENTRIES_LIMIT / 1000, FEEDBACK_ENTRIES_LIMIT % 1000);
  Folder folder = {.standings = standings};
  Arena *arena = &folder.feedback.listing.arena;
  bool ok = feedback_prepare(&folder.feedback, standings) &&
            (folder.names = entries_name_files(arena, standings)) &&
            (folder.has_covered = arena_array(arena, count, sizeof(bool)));
  for (size_t at = 0; ok && at < count; at++) {
    uint32_t entry = standings_entry(standings, at);
    folder.has_covered[entry] = feedback_print_page(&folder.out, &folder.feedback, at) > 0;
    ok = hand_over(&folder.out, folder.names[entry], take, context, diagnostics);
  }
  if (ok) print_index(&folder);
  ok = ok && hand_over(&folder.out, "index.html", take, context, diagnostics);
  buffer_free(&folder.out);
  feedback_free(&folder.feedback);
  return ok;
}

typedef struct {
  const Standings *standings;
  podium_page_fn *take;
  void *context;
  size_t position;
} Addresser;

static bool address_page(void *context, const char *name, const char *bytes, size_t size) {
  (void)name;
  Addresser *addresser = context;
  const Plan *plan = addresser->standings->plan;
  const Entries *entries = &addresser->standings->scores->entries;
  if (addresser->position == entries->count) return true;
  uint32_t entry = standings_entry(addresser->standings, addresser->position++);
  Arena arena = {0};
  const char **headings = arena_array(&arena, plan->key_count, sizeof *headings);
  const char **keys = arena_array(&arena, plan->key_count, sizeof *keys);
  for (size_t k = 0; headings && keys && k < plan->key_count; k++) {
    Text key =
        cell_text(entries->keys[k][k < plan->contest_key_count ? entries_contest(entries, entry) : entry]);
    headings[k] = arena_string(&arena, plan->keys[k].label.bytes, plan->keys[k].label.size);
    keys[k] = arena_string(&arena, key.bytes, key.size);
  }
  bool ok =
      !arena.failed && addresser->take(addresser->context, headings, keys, plan->key_count, bytes, size);
  arena_free(&arena);
  return ok;
}

bool write_feedback_pages(const Standings *standings, podium_page_fn *take, void *context,
                          Diagnostics *diagnostics) {
  return write_feedback_files(standings, address_page, &(Addresser){standings, take, context, 0},
                              diagnostics);
}

/* The zip file remembers that memory has run out. */
static bool add_to_zip(void *zip, const char *name, const char *bytes, size_t size) {
  zip_file_start_member(zip, name);
  zip_file_add(zip, (Text){bytes, size});
  return true;
}

bool write_feedback_zip(const Standings *standings, const Destination *destination) {
  ZipFile zip;
  zip_file_open(&zip);
  bool ok = write_feedback_files(standings, add_to_zip, &zip, destination->diagnostics);
  ok = zip_file_close(&zip) && ok && destination_send(destination, &zip.packed);
  buffer_free(&zip.packed);
  return ok;
}
