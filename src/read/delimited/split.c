#include "read/delimited/split.h"

#include "read/delimited/classify.h"

/* The usual case needs no look at the fields within a row, and keeps the rows of the text before. */
static bool find_even_rows(Split *split) {
  const Scan *scan = &split->scan;
  size_t count = scan->row_count;
  uint32_t width = (uint32_t)((scan->ends.count - 1) / count);
  if (width * count != scan->ends.count - 1) return false;
  const char *bytes = split->text.bytes;
  const uint32_t *ends = scan->ends.at;
  SplitRow *rows = split->rows;
  char separator = split->dialect.separator;
#pragma GCC unroll 4
  for (size_t row = 1; row <= count; row++)
    if (bytes[ends[row * width]] == separator) return false;
  size_t known = split->even_rows > 0 && rows[0].count == width ? split->even_rows : 0;
  for (uint32_t row = (uint32_t)known; row < count; row++) rows[row] = (SplitRow){row * width, width, row};
  split->width = width;
  return true;
}

static void find_uneven_rows(Split *split) {
  const uint32_t *ends = split->scan.ends.at;
  uint32_t first = 0;
  for (uint32_t row = 0; row < split->row_count; row++) {
    uint32_t next = first + 1;
    while (split->text.bytes[ends[next]] == split->dialect.separator) next++;
    split->rows[row] = (SplitRow){first, next - first, row};
    first = next;
  }
}

/* With rows of one width a break's row is known, which spares a search whose branches cannot be foreseen. */
static void count_breaks_evenly(Split *split) {
  const Offsets *broken = &split->scan.broken;
  for (size_t i = 0; i < broken->count; i++) split->rows[broken->at[i] / split->width].line++;
  for (uint32_t row = 0, line = 0; row < split->row_count; row++) {
    uint32_t breaks = split->rows[row].line - row;
    split->rows[row].line = line;
    line += breaks + 1;
  }
}

static void count_breaks(Split *split) {
  uint32_t passed = 0;
  for (size_t i = 0; i < split->row_count; i++) {
    uint32_t start = split_row_start(split, split->rows[i]);
    while (split->scan.breaks.at[passed] < start) passed++;
    split->rows[i].line += passed;
  }
}

bool split_rows(Split *split) {
  Buffer *text = &split->text;
  split->row_count = split->line_count = split->width = 0;
  if (text->size == 0) return !text->failed;
  char last = text->bytes[text->size - 1];
  if (last != '\n' && last != '\r') buffer_add_byte(text, '\n');
  if (text->failed || !scan_fields(&split->scan, buffer_text(text), split->dialect) ||
      !memory_grow(&split->rows, &split->row_capacity, split->scan.row_count, sizeof *split->rows))
    return false;
  split->row_count = split->scan.row_count;
  split->line_count = split->row_count + split->scan.breaks.count;
  if (!find_even_rows(split)) find_uneven_rows(split);
  if (split->scan.breaks.count > 0) (split->width > 0 ? count_breaks_evenly : count_breaks)(split);
  split->even_rows = split->width > 0 && split->scan.breaks.count == 0 ? split->row_count : 0;
  return true;
}

static inline Text trim(Text text) {
  while (text.size > 0 && ascii_is_space(text.bytes[text.size - 1])) text.size--;
  while (text.size > 0 && ascii_is_space(text.bytes[0])) text = (Text){text.bytes + 1, text.size - 1};
  return text;
}

/* The text is padded, and the byte after it is a quote. */
static inline size_t next_quote_or_return(const char *bytes, size_t at) {
  for (;; at += sizeof(uint64_t)) {
    uint64_t word = load_word(bytes + at);
    uint64_t found = word_matches(word, '"') | word_matches(word, '\r');
    if (found) return at + (size_t)__builtin_ctzll(found) / 8;
  }
}

static bool quotes_are_doubled(const char *bytes, size_t size, size_t at) {
  for (; at < size; at = next_quote_or_return(bytes, at + 1))
    if (bytes[at] == '"' && (++at == size || bytes[at] != '"')) return false;
  return true;
}

/* Makes each doubled quote single, and each line end an LF. Returns the new size. */
static size_t unescape(char *bytes, size_t size, size_t at) {
  size_t end = at;
  while (at < size) {
    bool is_quote = bytes[at] == '"';
    at += is_quote || bytes[at + 1] == '\n' ? 2 : 1;
    bytes[end++] = is_quote ? '"' : '\n';
    size_t run = next_quote_or_return(bytes, at) - at;
    memmove(bytes + end, bytes + at, run);
    at += run;
    end += run;
  }
  return end;
}

static inline Sixteen quotes_and_returns(const char *bytes) {
  return (Sixteen)((load_sixteen(bytes) == '"') | (load_sixteen(bytes) == '\r'));
}

/* Up to two blocks are looked over with no branch on their length. */
static inline bool may_need_unescaping(const char *bytes, size_t size) {
  if (size > 2 * (size_t)CELL_BLOCK) return true;
  Cell front = {.bytes = bytes, .size = (uint32_t)size_min(size, CELL_BLOCK)};
  Cell back = {.bytes = bytes + size - front.size, .size = front.size};
  return cell_any_of(front, quotes_and_returns(front.bytes) | quotes_and_returns(back.bytes),
                     quotes_and_returns(front.bytes + sizeof(Sixteen)) |
                         quotes_and_returns(back.bytes + sizeof(Sixteen)));
}

/* A field that is not quoted from end to end is taken as it was typed. */
static Text clean(char *bytes, size_t size) {
  Text field = trim((Text){bytes, size});
  if (field.size < 2 || field.bytes[0] != '"' || field.bytes[field.size - 1] != '"') return field;
  char *inner = bytes + (field.bytes - bytes) + 1;
  size = field.size - 2;
  size_t special = may_need_unescaping(inner, size) ? next_quote_or_return(inner, 0) : size;
  if (special < size) {
    if (!quotes_are_doubled(inner, size, special)) return field;
    size = unescape(inner, size, special);
  }
  return trim((Text){inner, size});
}

/* `bounds` are the ends of the field before and of this one. */
static inline Cell bare_cell(const char *bytes, const uint32_t *bounds) {
  uint32_t start = bounds[0] + 1;
  return (Cell){.bytes = bytes + start, .size = bounds[1] - start};
}

static inline Cell without_return(Cell cell) {
  cell.size -= cell.size > 0 && cell.bytes[cell.size - 1] == '\r';
  return cell;
}

/* White space and the quote are the lowest characters, so two comparisons clear most fields. */
static inline Cell cleaned(char *bytes, Cell cell) {
  if (cell.size == 0 || ((uint8_t)cell.bytes[0] > '"' && (uint8_t)cell.bytes[cell.size - 1] > ' '))
    return cell;
  Text text = clean(bytes + (cell.bytes - bytes), cell.size);
  return (Cell){.bytes = text.bytes, .size = (uint32_t)text.size};
}

#ifdef WITH_AVX512
/* The bounds of four cells, each in the next row, must lie among 32 field ends. */
enum { WIDEST_FOR_VECTORS = 10 };

/* Takes bare cells four at a time, and returns how many. */
WITH_AVX512 static size_t take_fours(const char *bytes, const uint32_t *bounds, size_t width, size_t count,
                                     Cell *cells) {
  _Static_assert(sizeof(Cell) == 16 && offsetof(Cell, size) == 8, "a Cell is two lanes");
  const int64_t row = (int64_t)width;
  const int64_t text = (int64_t)(intptr_t)bytes;
  const __m512i picks = _mm512_setr_epi64(0, 1, row, row + 1, 2 * row, 2 * row + 1, 3 * row, 3 * row + 1);
  size_t i = 0;
  for (; i + 4 <= count; i += 4, bounds += 4 * width) {
    /* Each cell's lanes have its start and its end, then its start and its size, and then its address. */
    __m512i lanes = _mm512_maskz_permutex2var_epi32(0x5555, _mm512_loadu_si512(bounds), picks,
                                                    _mm512_loadu_si512(bounds + 16));
    lanes = _mm512_add_epi32(lanes, _mm512_setr4_epi32(1, 0, 0, 0));
    lanes -= _mm512_bslli_epi128(lanes, 8);
    _mm512_storeu_si512(cells + i, lanes + _mm512_setr4_epi64(text, 0, text, 0));
  }
  return i;
}
#endif

static void take_bare(const Split *split, const uint32_t *bounds, size_t count, Cell *cells) {
  const char *bytes = split->text.bytes;
  size_t width = split->width;
  size_t i = 0;
#ifdef WITH_AVX512
  if (width <= WIDEST_FOR_VECTORS && dialect_uses_avx512(split->dialect))
    i = take_fours(bytes, bounds, width, count, cells);
#endif
#pragma GCC unroll 4
  for (; i < count; i++) cells[i] = bare_cell(bytes, bounds + i * width);
}

/* For rows of one width with none left out between them. Each loop does the least that its case allows. */
static void take_evenly(Split *split, const uint32_t *bounds, size_t count, bool has_returns, Cell *cells) {
  char *bytes = split->text.bytes;
  size_t width = split->width;
  Cell *end = cells + count;
  if (!split->scan.is_bare) {
    for (; cells < end; bounds += width)
      *cells++ =
          cleaned(bytes, has_returns ? without_return(bare_cell(bytes, bounds)) : bare_cell(bytes, bounds));
  } else if (has_returns) {
    for (; cells < end; bounds += width) *cells++ = without_return(bare_cell(bytes, bounds));
  } else {
    take_bare(split, bounds, count, cells);
  }
}

void split_take_column(Split *split, const SplitRow *rows, size_t count, size_t position, Cell *cells) {
  char *bytes = split->text.bytes;
  const uint32_t *ends = split->scan.ends.at;
  size_t width = split->width;
  if (position < width && rows[count - 1].first - rows[0].first == (count - 1) * width) {
    take_evenly(split, ends + rows[0].first + position, count,
                position + 1 == width && split->scan.has_returns, cells);
    return;
  }
  for (size_t i = 0; i < count; i++)
    cells[i] = position < rows[i].count ? cleaned(bytes, bare_cell(bytes, ends + rows[i].first + position))
                                        : cell_blank();
}

Text split_peek(const Split *split, SplitRow row, size_t position, Buffer *scratch) {
  if (position >= row.count) return text_of("");
  Text field = trim(split_row_text(split, (SplitRow){.first = row.first + (uint32_t)position, .count = 1}));
  if (field.size == 0 || field.bytes[0] != '"') return field;
  scratch->size = 0;
  buffer_add(scratch, field);
  return scratch->failed ? field : clean(scratch->bytes, scratch->size);
}

void split_free(Split *split) {
  buffer_free(&split->text);
  scan_free(&split->scan);
  memory_free(split->rows);
  *split = (Split){.dialect = split->dialect};
}

bool delimited_has_content(Text text, char separator) {
  for (size_t i = 0; i < text.size; i++)
    if (text.bytes[i] != separator && text.bytes[i] != '"' && !ascii_is_space(text.bytes[i])) return true;
  return false;
}

/* The inner loop is one that compilers vectorise, and its count fits a byte. */
size_t delimited_count_line_ends(Text text) {
  enum { STRIDE = 240 };
  size_t count = text.size > 0 && (text.bytes[0] == '\r' || text.bytes[0] == '\n');
  for (size_t from = 1; from < text.size; from += STRIDE) {
    uint8_t some = 0;
    for (size_t i = from; i < size_min(from + STRIDE, text.size); i++)
      some += (uint8_t)((text.bytes[i] == '\r') | ((text.bytes[i] == '\n') & (text.bytes[i - 1] != '\r')));
    count += some;
  }
  return count;
}

bool fail_row_too_long(Diagnostics *diagnostics, Location at) {
  return diagnostics_fail_as(diagnostics, "row-too-large", PODIUM_BAD_DATA, at,
                             "this row is longer than the limit of %d MiB; look for a quote that is never "
                             "closed, or for missing line ends",
                             ROW_BYTES_LIMIT >> 20);
}

bool fail_row_too_wide(Diagnostics *diagnostics, Location at) {
  return diagnostics_fail_as(
      diagnostics, "row-too-large", PODIUM_BAD_DATA, at,
      "this row has more than the limit of 16,384 columns; look for missing line ends");
}
