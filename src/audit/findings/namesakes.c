/* Two entries of one name that were added together. Their rows differ in a column, such as a club, that is
 * the same in all the rows of nearly every other entry, and yet tells some of those apart. */
#include "audit/auditor.h"
#include "audit/words.h"
#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "rules/plan/judge_columns.h"

/* So many other entries must show that the column is constant, and then one in so many may vary. */
enum { FEWEST_WITNESSES = 2, ONE_IN_VARYING = 30 };

/* More may vary if each has rows enough for two entries: so many, or one in so many. */
enum { FEW_DOUBLED = 3, ONE_IN_DOUBLED = 10 };

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  const SideColumn *column;
  size_t usual_rows; /* Of an entry. */
  Buffer *spellings; /* Four, to work in. */
} Search;

static Cell cell_of(const Search *search, uint32_t row) {
  const Auditor *auditor = search->auditor;
  return side_notes_cell(&auditor->standings->tally->side_notes, search->column,
                         auditor->frame->rows.lines[row]);
}

/* "St. Mary's" and "St Marys" are one school, but a last letter tells "Class A" from "Class B". */
static bool are_alike(const Search *search, Cell a, Cell b) {
  if (cell_equal(a, b)) return true;
  Text folded[2];
  Text stripped[2];
  for (size_t i = 0; i < 2; i++) {
    Buffer *spellings = search->spellings + 2 * i;
    spellings[0].size = spellings[1].size = 0;
    case_fold_key(&spellings[0], cell_text(i == 0 ? a : b));
    folded[i] = buffer_text(&spellings[0]);
    key_strip_all(&spellings[1], folded[i]);
    stripped[i] = buffer_text(&spellings[1]);
  }
  if (text_equal(stripped[0], stripped[1])) return true;
  return keys_differ_by_slip(folded[0], folded[1]) &&
         !text_equal(text_slice(folded[0], 0, folded[0].size - 1),
                     text_slice(folded[1], 0, folded[1].size - 1));
}

/* An entry's first row that has the column filled in, and the first that differs from it; or NO_INDEX. */
typedef struct {
  uint32_t first, other;
  bool has_several;
} Filled;

static Filled look_at_entry(const Search *search, uint32_t entry) {
  const uint32_t *rows = lists_items(search->auditor->entry_rows, entry);
  const Line *lines = search->auditor->frame->rows.lines;
  Filled filled = {NO_INDEX, NO_INDEX, false};
  for (size_t i = 0; i < lists_size(search->auditor->entry_rows, entry) && filled.other == NO_INDEX; i++) {
    Cell cell = cell_of(search, rows[i]);
    if (cell_is_blank(cell)) continue;
    if (filled.first == NO_INDEX) filled.first = rows[i];
    filled.has_several |= lines[rows[i]] != lines[filled.first];
    if (!are_alike(search, cell_of(search, filled.first), cell)) filled.other = rows[i];
  }
  return filled;
}

static bool report(const Search *search, uint32_t entry, Filled filled) {
  Auditor *auditor = search->auditor;
  const uint32_t *rows = lists_items(auditor->entry_rows, entry);
  uint32_t *parted = arena_array(&auditor->scratch, lists_size(auditor->entry_rows, entry), sizeof *parted);
  if (!parted) return false;
  size_t count = 0;
  for (size_t i = 0; i < lists_size(auditor->entry_rows, entry); i++)
    if (are_alike(search, cell_of(search, filled.other), cell_of(search, rows[i]))) parted[count++] = rows[i];
  uint32_t both[] = {filled.first, filled.other};
  Line lines[] = {auditor->frame->rows.lines[both[0]], auditor->frame->rows.lines[both[1]]};
  Buffer *out = &auditor->draft;
  say_entry(out, auditor->standings, entry);
  buffer_add_string(out, " may be two entries of one name: ");
  say_name(out, search->column->name);
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    buffer_add_string(out, i == 0 ? " is \"" : " and \"");
    say_name(out, cell_text(cell_of(search, both[i])));
    buffer_add_string(out, "\" on ");
    say_lines(out, auditor->frame->context, &lines[i], 1);
  }
  buffer_add_string(out, ", where other entries have one each.");
  PendingFinding *pending = auditor_suspect(
      auditor, search->contest,
      (Finding){FINDING_NAMESAKES, .entries = &entry, .entry_count = 1, .lines = lines, .line_count = 2});
  buffer_add_string(out, "If they are two");
  return auditor_try(auditor, pending, (Trial){.parted = parted, .parted_count = count});
}

/* Whether the entry has half as many rows again as is usual. Finalists have too, so a round does not count.
 */
static bool is_doubled(const Search *search, size_t seat) {
  const Auditor *auditor = search->auditor;
  return 2 * lists_size(auditor->entry_rows, auditor_entry_at(auditor, search->contest, seat)) >=
             3 * search->usual_rows &&
         !heading_names_occasion(search->column->folded) && !heading_names_parts(search->column->folded);
}

/* `is_told` marks the seats that an earlier column has reported. */
static bool look_at_column(const Search *search, Filled *filled, bool *is_told) {
  const ContestAudit *contest = search->contest;
  size_t seats = contest->span.end - contest->span.start;
  size_t constant = 0;
  size_t varying = 0;
  size_t doubled = 0;
  uint32_t witness = NO_INDEX;
  bool tells_apart = false;
  for (size_t seat = 0; seat < seats; seat++) {
    filled[seat] = look_at_entry(search, auditor_entry_at(search->auditor, contest, seat));
    varying += filled[seat].other != NO_INDEX;
    doubled += filled[seat].other != NO_INDEX && is_doubled(search, seat);
    constant += filled[seat].other == NO_INDEX && filled[seat].has_several;
    if (filled[seat].other != NO_INDEX || filled[seat].first == NO_INDEX || tells_apart) continue;
    if (witness == NO_INDEX) witness = filled[seat].first;
    tells_apart = !are_alike(search, cell_of(search, witness), cell_of(search, filled[seat].first));
  }
  size_t few = size_max(constant / ONE_IN_VARYING, 1);
  bool are_few = varying <= few || (varying - doubled <= few && doubled > 1 && 2 * varying <= constant &&
                                    doubled <= size_max(constant / ONE_IN_DOUBLED, FEW_DOUBLED));
  if (!tells_apart || constant < FEWEST_WITNESSES || !are_few) return true;
  for (size_t seat = 0; seat < seats; seat++) {
    if (filled[seat].other == NO_INDEX || is_told[seat]) continue;
    is_told[seat] = true;
    if (!report(search, auditor_entry_at(search->auditor, contest, seat), filled[seat])) return false;
  }
  return true;
}

bool find_namesakes(Auditor *auditor, ContestAudit *contest) {
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  /* In a match, a cell may be about either side. */
  if (auditor->plan->has_sides || notes->line_count == 0) return true;
  size_t seats = contest->span.end - contest->span.start;
  Filled *filled = arena_array(&auditor->scratch, seats, sizeof *filled);
  bool *is_told = arena_zeroed(&auditor->scratch, seats, sizeof *is_told);
  Buffer spellings[4] = {0};
  uint32_t *counts = arena_array(&auditor->scratch, seats, sizeof *counts);
  if (!filled || !is_told || !counts) return false;
  for (size_t seat = 0; seat < seats; seat++)
    counts[seat] = (uint32_t)lists_size(auditor->entry_rows, auditor_entry_at(auditor, contest, seat));
  size_t usual_rows = usual_count(&auditor->scratch, counts, seats).count;
  bool ok = true;
  for (size_t c = 0; ok && c < notes->column_count; c++)
    ok = look_at_column(&(Search){auditor, contest, &notes->columns[c], usual_rows, spellings}, filled,
                        is_told);
  for (size_t i = 0; i < COUNT_OF(spellings); i++) {
    ok &= !spellings[i].failed;
    buffer_free(&spellings[i]);
  }
  return ok;
}
