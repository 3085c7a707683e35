/* Looking a small sheet over for summary rows. */
#include "base/text/case_fold.h"
#include "rules/column_roles.h"
#include "tally/intake/summary_rows.h"
#include "tally/intake/summary_sums.h"
#include "tally/keys/lookups.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A label is sought in the columns of the keys, and in this many at the left. */
enum { LEFT_COLUMNS = 4, COLUMNS_COMPARED = 50, MOST_NAMES_WEIGHED = 20, HASHES_REMEMBERED = 1024 };

typedef enum { IS_ENTRY, IS_SUMMARY, MAY_BE_SUMMARY } Verdict;

typedef struct {
  PreviewedSheet sheet;
  SummaryRows *summaries;
  WarningLog *log;
  size_t *positions; /* Where a label is sought: the entry's columns first. */
  size_t position_count, entry_position_count;
  SummaryCandidate *candidates;
  size_t count;
  Buffer folded, other;
  LabelSieve sieve;
  uint64_t no_labels[HASHES_REMEMBERED];
} Search;

static Cell cell_at(const Search *search, size_t row, size_t position) {
  return preview_cell(search->sheet.preview, row, position);
}

static Text kept_cell(const Search *search, size_t row, size_t position) {
  return cell_text(cell_keep(search->sheet.arena, cell_at(search, row, position)));
}

static Line line_at(const Search *search, size_t row) {
  return line_of(search->sheet.input->index, preview_line(search->sheet.preview, row));
}

static bool holds(Search *search, size_t row, size_t position, Text text) {
  return case_fold_same(&search->other, cell_text(cell_at(search, row, position)), text);
}

/* ---- Rows with a label ---- */

static void add_position(Search *search, size_t position) {
  for (size_t i = 0; i < search->position_count; i++)
    if (search->positions[i] == position) return;
  search->positions[search->position_count++] = position;
}

/* The sheet is looked over as it is written, so the columns that `stack` makes are not in it. */
static bool choose_positions(Search *search) {
  const PlanSheet *planned = &search->sheet.context->plan->sheets[0];
  const InputColumn *columns = search->sheet.input->columns;
  search->positions = arena_array(search->sheet.arena, planned->column_count + LEFT_COLUMNS, sizeof(size_t));
  if (!search->positions) return false;
  for (size_t c = 0; c < planned->column_count; c++)
    if (planned->columns[c].names_entry && planned->columns[c].kind == COLUMN_OF_SHEET)
      add_position(search, columns[c].position);
  search->entry_position_count = search->position_count;
  for (size_t c = 0; c < planned->column_count; c++)
    if (planned->columns[c].is_key && planned->columns[c].kind == COLUMN_OF_SHEET)
      add_position(search, columns[c].position);
  for (size_t position = 0; position < size_min(LEFT_COLUMNS, search->sheet.header->count); position++)
    add_position(search, position);
  return true;
}

/* "Junior total" is a label below the juniors, and "Total Recall" is none anywhere. */
static bool qualifier_is_known(Search *search, size_t row, Text qualifier) {
  const Names *header = search->sheet.header;
  size_t ignored = 0;
  if (summary_qualifier_is_general(qualifier) || names_next_alike(header, qualifier, &(size_t){0}, &ignored))
    return true;
  for (size_t i = 0; row > 0 && i < search->position_count; i++) {
    search->other.size = 0;
    case_fold_name(&search->other, cell_text(cell_at(search, row - 1, search->positions[i])));
    if (text_equal(buffer_text(&search->other), qualifier)) return true;
  }
  return false;
}

static bool names_an_entry(const Search *search, size_t row, size_t but_for) {
  for (size_t i = 0; i < search->entry_position_count; i++)
    if (search->positions[i] != but_for && cell_at(search, row, search->positions[i]).size > 0) return true;
  return false;
}

/* A name comes in many rows, and is looked into only until it is known to be no label. */
static SummaryLabel label_at(Search *search, size_t row, size_t position) {
  Text cell = cell_text(cell_at(search, row, position));
  if (!may_be_summary_label(cell)) return (SummaryLabel){0};
  uint64_t hash = XXH3_64bits(cell.bytes, cell.size) | 1;
  uint64_t *known = &search->no_labels[(hash >> 1) % HASHES_REMEMBERED];
  SummaryLabel label =
      *known == hash ? (SummaryLabel){0} : summary_label_sifted(&search->sieve, cell, &search->folded);
  if (label.kind == LABEL_NONE) *known = hash;
  return label;
}

/* The plan's column that stands there, or NO_INDEX. */
static uint32_t column_at(const Search *search, size_t position) {
  for (uint32_t c = 0; c < search->sheet.input->column_count; c++)
    if (search->sheet.input->columns[c].position == position &&
        search->sheet.context->plan->sheets[0].columns[c].kind == COLUMN_OF_SHEET)
      return c;
  return NO_INDEX;
}

/* Rules that name the row have a use for it, or leave it out themselves. */
static bool rules_name(Search *search, const SummaryCandidate *candidate) {
  return plan_compares(search->sheet.context->plan, column_at(search, candidate->position), candidate->text,
                       &search->other);
}

/* A weightlifter's Total is a contest like the other lifts. */
static bool names_contest(const Search *search, size_t position) {
  const Plan *plan = search->sheet.context->plan;
  for (size_t k = 0; k < plan->contest_key_count; k++)
    if (plan->keys[k].node->sheet == 0 && plan->keys[k].node->column != NO_INDEX &&
        plan->keys[k].node->column == column_at(search, position))
      return true;
  return false;
}

/* Beside an entry's name, only a total or a mean of that entry's rows is a label. */
static bool find_label(Search *search, size_t row, SummaryCandidate *candidate) {
  for (size_t i = 0; i < search->position_count; i++) {
    size_t position = search->positions[i];
    SummaryLabel label = label_at(search, row, position);
    if (label.kind == LABEL_NONE) continue;
    bool is_sum = label.kind == LABEL_TOTAL || label.kind == LABEL_MEAN;
    bool is_far_fetched = label.qualifier.size > 0 && !qualifier_is_known(search, row, label.qualifier);
    if (is_far_fetched && !(is_sum && label.is_last_word)) continue;
    *candidate = (SummaryCandidate){row,
                                    position,
                                    kept_cell(search, row, position),
                                    label,
                                    .names_entry = !names_an_entry(search, row, position),
                                    .is_far_fetched = is_far_fetched};
    if (candidate->names_entry ||
        (is_sum && !names_contest(search, position) && !rules_name(search, candidate)))
      return true;
  }
  return false;
}

static bool is_declared(const Search *search, size_t row) {
  const Input *input = search->sheet.input;
  for (size_t i = 0; i < input->totals_line_count; i++)
    if (input->totals_lines[i] == preview_line(search->sheet.preview, row)) return true;
  return false;
}

static SummaryCandidate declared_row(const Search *search, size_t row) {
  size_t i = 0;
  while (i + 1 < search->position_count && cell_at(search, row, search->positions[i]).size == 0) i++;
  return (SummaryCandidate){row, search->positions[i], kept_cell(search, row, search->positions[i]),
                            .label = {.kind = LABEL_TOTAL}};
}

static bool is_kept_last(const Search *search, size_t row) {
  return search->sheet.context->keeps_last_row && row + 1 == preview_row_count(search->sheet.preview);
}

static bool find_candidates(Search *search) {
  for (size_t row = 0; row < preview_row_count(search->sheet.preview) && !is_kept_last(search, row); row++) {
    SummaryCandidate candidate;
    if (is_declared(search, row))
      candidate = declared_row(search, row);
    else if (!find_label(search, row, &candidate))
      continue;
    SummaryCandidate *slot =
        arena_push(search->sheet.arena, &search->candidates, &search->count, sizeof *slot);
    if (!slot) return false;
    *slot = candidate;
  }
  return true;
}

/* How many rows next to the candidate, above or below, have its other key. There are `most` to look at. */
static size_t count_alike(Search *search, const SummaryCandidate *candidate, bool looks_down, size_t most) {
  for (size_t i = 0; i < search->position_count; i++) {
    size_t position = search->positions[i];
    Text key = position == candidate->position ? (Text){0} : kept_cell(search, candidate->row, position);
    size_t count = 0;
    while (key.size > 0 && count < most &&
           holds(search, looks_down ? candidate->row + count + 1 : candidate->row - count - 1, position, key))
      count++;
    if (key.size > 0) return count;
  }
  return 0;
}

/* Candidates that stand together, as a total and an average do, are of the same rows. */
static void find_blocks(Search *search) {
  SummaryCandidate *all = search->candidates;
  size_t rows = preview_row_count(search->sheet.preview);
  for (size_t i = 0; i < search->count; i++) {
    size_t after_last = i == 0 ? 0 : all[i - 1].row + 1;
    bool follows = i > 0 && after_last == all[i].row;
    all[i].blocks[SUMS_ALIKE].from =
        follows ? all[i - 1].blocks[SUMS_ALIKE].from
                : all[i].row - count_alike(search, &all[i], false, all[i].row - after_last);
    all[i].blocks[SUMS_ABOVE].from = follows ? all[i - 1].blocks[SUMS_ABOVE].from : after_last;
    all[i].blocks[SUMS_ALIKE].to = all[i].blocks[SUMS_ABOVE].to = all[i].blocks[SUMS_ALL_ABOVE].to =
        all[i].row;
    all[i].blocks[SUMS_ALL].to = rows;
  }
  for (size_t i = search->count; i-- > 0;) {
    size_t next = i + 1 == search->count ? rows : all[i + 1].row;
    all[i].blocks[SUMS_BELOW].from = all[i].blocks[SUMS_ALIKE_BELOW].from = all[i].row;
    all[i].blocks[SUMS_ALIKE_BELOW].to =
        all[i].row + 1 + count_alike(search, &all[i], true, next - all[i].row - 1);
    all[i].blocks[SUMS_BELOW].to =
        next < rows && next == all[i].row + 1 ? all[i + 1].blocks[SUMS_BELOW].to : next;
  }
}

/* ---- Entries that are really called that ---- */

/* Whether the column could tell an entry's rows apart, as a round or a judge does. */
static bool may_tell_rows_apart(const Search *search, size_t position) {
  const Plan *plan = search->sheet.context->plan;
  uint32_t c = column_at(search, position);
  if (c == NO_INDEX || (plan->judge && plan->judge->sheet == 0 && plan->judge->column == c)) return true;
  const PlanColumn *column = &plan->sheets[0].columns[c];
  if (column->names_entry || plan_stacks(plan, c)) return false;
  return !column->is_numeric || column_names_a_round(search->sheet.header->folded[position]);
}

static bool others_hold(Search *search, const SummaryCandidate *named, size_t position, Text value) {
  for (size_t row = 0; value.size > 0 && row < preview_row_count(search->sheet.preview); row++)
    if (holds(search, row, position, value) && !holds(search, row, named->position, named->text)) return true;
  return false;
}

static bool are_namesakes(Search *search, const SummaryCandidate *a, const SummaryCandidate *b) {
  return a->position == b->position && case_fold_same(&search->other, a->text, b->text);
}

/* Its rows fill a column with values that other entries have too, and most of them sum nothing up. */
static bool is_real_entry(Search *search, const SummaryCandidate *named) {
  size_t rows[LINES_LISTED] = {0};
  size_t count = 0;
  size_t adding_up = 0;
  for (const SummaryCandidate *other = search->candidates; other < search->candidates + search->count;
       other++) {
    if (!are_namesakes(search, named, other)) continue;
    if (count < LINES_LISTED) rows[count] = other->row;
    count++;
    adding_up +=
        other->number_count > 0 && (other->fits & other->several) && other->label.kind != LABEL_MAXIMUM;
  }
  if (named->label.is_never_name || count < 2 || 2 * adding_up >= count) return false;
  for (size_t position = 0; position < size_min(search->sheet.header->count, COLUMNS_COMPARED); position++) {
    bool is_shared = may_tell_rows_apart(search, position);
    for (size_t i = 0; is_shared && i < size_min(count, LINES_LISTED); i++)
      is_shared = others_hold(search, named, position, kept_cell(search, rows[i], position));
    if (is_shared) return true;
  }
  return false;
}

/* ---- Verdicts ---- */

/* Whether only candidates stand between it and an end of the sheet. */
static bool is_at_top(const Search *search, size_t i) { return search->candidates[i].row == i; }
static bool is_at_bottom(const Search *search, size_t i) {
  return search->candidates[i].row + search->count - i == preview_row_count(search->sheet.preview);
}

static bool follows_candidate(const Search *search, size_t i) {
  return i > 0 && i < search->count && search->candidates[i - 1].row + 1 == search->candidates[i].row;
}

/* Whether the candidate before or after it has the same label, as where each block ends in one. */
static bool recurs(Search *search, size_t i) {
  enum { NEIGHBOURS = 3 };
  for (size_t other = i - size_min(i, NEIGHBOURS); other <= i + NEIGHBOURS && other < search->count; other++)
    if (other != i && are_namesakes(search, &search->candidates[i], &search->candidates[other]) &&
        search->candidates[other].fits != 0)
      return true;
  return false;
}

/* Average may be a verdict and Sum a surname, but neither is a judge or a round. */
static Verdict weigh_beside_entry(Search *search, size_t i) {
  const SummaryCandidate *candidate = &search->candidates[i];
  Text heading = search->sheet.header->folded[candidate->position];
  bool is_out_of_place = !candidate->label.is_common && !candidate->is_far_fetched &&
                         (column_names_a_judge(heading) || column_names_a_round(heading));
  unsigned fits = candidate->fits & (1U << SUMS_ALIKE | 1U << SUMS_ALIKE_BELOW);
  bool is_total = candidate->label.kind == LABEL_TOTAL;
  bool is_proven =
      (fits & candidate->several) ? is_total : is_total && !candidate->label.is_common && recurs(search, i);
  if (fits && (is_out_of_place || is_proven)) return IS_SUMMARY;
  bool has_own_rows = candidate->blocks[SUMS_ALIKE].from < candidate->row ||
                      candidate->blocks[SUMS_ALIKE_BELOW].to > candidate->row + 1;
  if (is_out_of_place && has_own_rows) return MAY_BE_SUMMARY;
  return (fits & candidate->several) && recurs(search, i) ? MAY_BE_SUMMARY : IS_ENTRY;
}

static Verdict weigh(Search *search, size_t i);

/* A median or a maximum below the totals is one of them. Elsewhere, Max and Min are people. */
static Verdict weigh_figure(Search *search, size_t i) {
  const SummaryCandidate *candidate = &search->candidates[i];
  SummaryLabel label = candidate->label;
  bool is_at_end = is_at_top(search, i) || is_at_bottom(search, i);
  Verdict above = IS_ENTRY;
  enum { LONGEST_FOOTER = 20 };
  for (size_t k = i;
       is_at_bottom(search, i) && above == IS_ENTRY && i - k < LONGEST_FOOTER && follows_candidate(search, k);
       k--)
    if (search->candidates[k - 1].label.kind <= LABEL_MEAN) above = weigh(search, k - 1);
  if (above == IS_SUMMARY) return IS_SUMMARY;
  if (label.is_common) {
    bool has_company = follows_candidate(search, i) || follows_candidate(search, i + 1);
    return above == MAY_BE_SUMMARY || (is_at_bottom(search, i) && has_company && candidate->is_extreme)
               ? MAY_BE_SUMMARY
               : IS_ENTRY;
  }
  if (label.kind == LABEL_MAXIMUM) return candidate->fits != 0 && is_at_end ? IS_SUMMARY : MAY_BE_SUMMARY;
  return is_at_end || label.is_never_name ? MAY_BE_SUMMARY : IS_ENTRY;
}

static Verdict weigh_sum(Search *search, size_t i) {
  const SummaryCandidate *candidate = &search->candidates[i];
  bool sums_several = candidate->fits & candidate->several;
  if (candidate->is_far_fetched)
    return sums_several && candidate->label.kind == LABEL_TOTAL ? MAY_BE_SUMMARY : IS_ENTRY;
  if (!candidate->label.is_common) return candidate->fits != 0 ? IS_SUMMARY : MAY_BE_SUMMARY;
  /* Any entry may happen to have the mean, and an entry called Soma has no more than the best. */
  bool is_total = candidate->label.kind == LABEL_TOTAL;
  bool is_at_end = is_at_top(search, i) || is_at_bottom(search, i);
  if (is_at_end ? candidate->fits != 0 : sums_several && (is_total || recurs(search, i))) return IS_SUMMARY;
  bool is_last = candidate->row + 1 == preview_row_count(search->sheet.preview);
  return (is_total ? is_at_bottom(search, i) && candidate->exceeds_all : is_last) ? MAY_BE_SUMMARY : IS_ENTRY;
}

static Verdict weigh(Search *search, size_t i) {
  const SummaryCandidate *candidate = &search->candidates[i];
  if (candidate->number_count == 0) return IS_ENTRY;
  if (!candidate->names_entry) return weigh_beside_entry(search, i);
  if (roster_lists_name(search->sheet.context, candidate->text, &search->other)) return IS_ENTRY;
  Verdict verdict = candidate->label.kind <= LABEL_MEAN ? weigh_sum(search, i) : weigh_figure(search, i);
  return verdict == IS_SUMMARY && rules_name(search, candidate) ? MAY_BE_SUMMARY : verdict;
}

static bool add_suspect(Search *search, SuspectKind kind, size_t row, size_t position) {
  SuspectRow suspect = {kind,
                        line_at(search, row),
                        log_keep(search->log, cell_text(cell_at(search, row, position))),
                        search->sheet.header->names[position],
                        row + 1 == preview_row_count(search->sheet.preview),
                        search->entry_position_count == 0 || names_an_entry(search, row, position)};
  return array_add(&search->summaries->suspects, &suspect, 1, sizeof suspect);
}

static bool leave_out(Search *search, const SummaryCandidate *candidate) {
  Line line = line_at(search, candidate->row);
  log_occurrence(search->log, &search->log->occurrences[OCCURRENCE_TOTALS_ROW], line, candidate->text);
  return array_add(&search->summaries->left_out, &line, 1, sizeof line);
}

/* Each name is weighed once. A sheet with very many different labels has no entries among the later ones. */
typedef struct {
  const SummaryCandidate *names[MOST_NAMES_WEIGHED];
  bool are_real[MOST_NAMES_WEIGHED];
  size_t count;
} WeighedNames;

static bool is_real(Search *search, WeighedNames *weighed, const SummaryCandidate *candidate) {
  if (!candidate->names_entry || candidate->label.qualifier.size > 0) return false;
  size_t i = 0;
  while (i < weighed->count && !are_namesakes(search, weighed->names[i], candidate)) i++;
  if (i == weighed->count && i < MOST_NAMES_WEIGHED) {
    weighed->names[i] = candidate;
    weighed->are_real[weighed->count++] = is_real_entry(search, candidate);
  }
  return i < weighed->count && weighed->are_real[i];
}

/* The rows of real entries are no candidates, and belong in the sums of those that are. */
static bool check_candidates(Search *search) {
  WeighedNames weighed = {0};
  find_blocks(search);
  SummaryCandidate *rest = arena_array(search->sheet.arena, search->count, sizeof *rest);
  if (!rest || !summary_sums_check(&search->sheet, search->candidates, search->count)) return false;
  size_t count = 0;
  for (size_t i = 0; i < search->count; i++) {
    const SummaryCandidate *candidate = &search->candidates[i];
    if (is_declared(search, candidate->row) ||
        (!is_real(search, &weighed, candidate) && weigh(search, i) != IS_ENTRY))
      rest[count++] = (SummaryCandidate){candidate->row,
                                         candidate->position,
                                         candidate->text,
                                         candidate->label,
                                         .names_entry = candidate->names_entry,
                                         .is_far_fetched = candidate->is_far_fetched};
  }
  if (count == search->count) return true;
  search->candidates = rest;
  search->count = count;
  find_blocks(search);
  return summary_sums_check(&search->sheet, rest, count);
}

/* It looks past labelled rows that are in doubt, since they may be so because of this one. */
static bool check_last_row(Search *search) {
  size_t last = preview_row_count(search->sheet.preview) - 1;
  for (size_t i = search->count; i-- > 0 && search->candidates[i].row == last; last--)
    if (last == 0 || is_declared(search, last) || weigh(search, i) == IS_SUMMARY) return true;
  size_t position = search->positions[0];
  Text name = kept_cell(search, last, position);
  bool is_nameless = name.size == 0 && search->entry_position_count > 0;
  if (is_nameless || is_kept_last(search, last) || search->sheet.context->plan->has_sides ||
      roster_lists_name(search->sheet.context, name, &search->other))
    return true;
  for (size_t row = 0; name.size > 0 && row < last; row++)
    if (holds(search, row, position, name)) return true;
  return !summary_sums_row_adds_up(&search->sheet, search->candidates, search->count, last) ||
         add_suspect(search, SUSPECT_BY_NUMBERS, last, position);
}

static bool search_sheet(Search *search) {
  if (!choose_positions(search) || !find_candidates(search) ||
      (search->count > 0 && !check_candidates(search)))
    return false;
  for (size_t i = 0; i < search->count; i++) {
    const SummaryCandidate *candidate = &search->candidates[i];
    Verdict verdict = is_declared(search, candidate->row) ? IS_SUMMARY : weigh(search, i);
    if (verdict == IS_SUMMARY && !leave_out(search, candidate)) return false;
    if (verdict == MAY_BE_SUMMARY &&
        !add_suspect(search, SUSPECT_BY_LABEL, candidate->row, candidate->position))
      return false;
  }
  return check_last_row(search);
}

bool summary_rows_find(SummaryRows *summaries, WarningLog *log, const Input *input, const Names *header,
                       Preview *preview) {
  if (doubt_is_in(input->allowed, DOUBT_TOTALS_ROW)) return true;
  summaries->is_unseen = preview_is_large(preview);
  summaries->has_unseen |= preview_is_large(preview);
  if (preview_row_count(preview) == 0 || header->count == 0) return true;
  Arena arena = {0};
  Search search = {
      {log->context, input, header, preview, &arena}, summaries, .log = log, .sieve = label_sieve_new()};
  bool ok = search_sheet(&search) && !arena.failed && !search.folded.failed && !search.other.failed;
  buffer_free(&search.folded);
  buffer_free(&search.other);
  arena_free(&arena);
  return ok;
}
