#include "read/delimited/scan.h"

#include "base/memory.h"
#include "base/platform/search.h"
#include "read/delimited/classify.h"

enum { STRETCH_BYTES = 64 * BLOCK_BYTES };

/* What passes from one block to the next. */
typedef struct {
  Text text;
  char separator;
  uint64_t inside;    /* All ones within quotes, otherwise 0. */
  size_t opened;      /* The quote that opened the latest quoted field. */
  size_t after_close; /* A quote here is the second of a doubled pair. */
  Offsets *strays;    /* NULL where they are not wanted. */
  bool has_returns, failed;
} Quoting;

typedef struct {
  uint64_t separators, row_ends, breaks, past_ascii;
  uint64_t delimiters, padding; /* Without regard to quotes. Padding may have to be taken off a field. */
} Block;

/* Makes room for an item for each byte of a stretch, and for what a BitLister writes past them. */
static inline bool reserve(Offsets *offsets) {
  size_t needed = offsets->count + STRETCH_BYTES + BLOCK_BYTES;
  return needed <= offsets->capacity ||
         memory_grow(&offsets->at, &offsets->capacity, needed, sizeof *offsets->at);
}

static inline bool is_delimiter(const Quoting *quoting, char c) {
  return c == quoting->separator || c == '\n' || c == '\r';
}

static bool begins_field(const Quoting *quoting, size_t at) {
  for (; at > 0 && !is_delimiter(quoting, quoting->text.bytes[at - 1]); at--)
    if (!ascii_is_space(quoting->text.bytes[at - 1])) return false;
  return true;
}

static bool ends_field(const Quoting *quoting, size_t at) {
  for (at++; at < quoting->text.size && !is_delimiter(quoting, quoting->text.bytes[at]); at++)
    if (!ascii_is_space(quoting->text.bytes[at])) return false;
  return true;
}

static void note_stray(Quoting *quoting) {
  if (reserve(quoting->strays))
    quoting->strays->at[quoting->strays->count++] = (uint32_t)quoting->opened;
  else
    quoting->failed = true;
}

/* `"Big" Al` is harmless. Where the quotes hid a separator or a line end, one of them was a slip. */
static void check_closing(Quoting *quoting, size_t at) {
  if (!quoting->strays || ends_field(quoting, at) || quoting->text.bytes[at + 1] == '"') return;
  size_t hidden = quoting->opened;
  while (hidden < at && !is_delimiter(quoting, quoting->text.bytes[hidden])) hidden++;
  if (hidden < at) note_stray(quoting);
}

/* Each bit becomes the parity of itself and those below it. */
static inline uint64_t running_parity(uint64_t bits) {
  for (unsigned shift = 1; shift < BLOCK_BYTES; shift *= 2) bits ^= bits << shift;
  return bits;
}

static inline size_t lowest_bit(uint64_t bits) { return (size_t)__builtin_ctzll(bits); }
static inline size_t highest_bit(uint64_t bits) { return (size_t)(63 - __builtin_clzll(bits)); }

/* The definition of quoting. Returns the bytes that are within quotes. */
static uint64_t walk_quotes(Quoting *quoting, size_t base, uint64_t quotes) {
  uint64_t before = quoting->inside;
  uint64_t turns = 0;
  for (; quotes; quotes &= quotes - 1) {
    size_t at = base + lowest_bit(quotes);
    if (quoting->inside) {
      quoting->after_close = at + 1;
      check_closing(quoting, at);
    } else if (at != quoting->after_close) {
      if (!begins_field(quoting, at)) continue;
      quoting->opened = at;
    }
    quoting->inside = ~quoting->inside;
    turns |= quotes & -quotes;
  }
  return running_parity(turns) ^ before;
}

/* Supposes that every quote opens or closes. That is what walk_quotes would find, provided that each then
 * stands right beside a delimiter or its double, as in any file that a program wrote. */
static ALWAYS_INLINE uint64_t find_quoted(Quoting *quoting, size_t base, const Masks *masks, char next) {
  uint64_t inside = running_parity(masks->quotes) ^ quoting->inside;
  uint64_t opening = masks->quotes & inside;
  uint64_t closing = masks->quotes & ~inside;
  uint64_t delimiters = masks->separators | masks->feeds | masks->returns;
  uint64_t starts = delimiters << 1 | (base == 0 || is_delimiter(quoting, quoting->text.bytes[base - 1]));
  uint64_t doubled = closing << 1 | (base == quoting->after_close);
  uint64_t stops = (delimiters | masks->quotes) >> 1 | (uint64_t)(is_delimiter(quoting, next) || next == '"')
                                                           << 63;
  if ((opening & ~(starts | doubled)) | (closing & ~stops)) return walk_quotes(quoting, base, masks->quotes);
  if (opening & starts) quoting->opened = base + highest_bit(opening & starts);
  if (closing >> 63) quoting->after_close = base + BLOCK_BYTES;
  quoting->inside = -(inside >> 63);
  return inside;
}

static ALWAYS_INLINE Block read_block(Quoting *quoting, Text text, char separator, size_t base,
                                      Classifier *classify) {
  Masks masks = classify(text.bytes + base, separator);
  char next = '\0';
  if (text.size - base > BLOCK_BYTES) {
    next = text.bytes[base + BLOCK_BYTES];
  } else {
    uint64_t real = UINT64_MAX >> (BLOCK_BYTES - (text.size - base));
    masks = (Masks){masks.separators & real, masks.feeds & real, masks.returns & real,
                    masks.quotes & real,     masks.low & real,   masks.past_ascii & real};
  }
  uint64_t line_ends = masks.feeds;
  if (masks.returns) {
    line_ends |= masks.returns & ~(masks.feeds >> 1 | (uint64_t)(next == '\n') << 63);
    quoting->has_returns = true;
  }
  uint64_t inside = masks.quotes ? find_quoted(quoting, base, &masks, next) : quoting->inside;
  uint64_t delimiters = masks.separators | masks.feeds | masks.returns;
  return (Block){masks.separators & ~inside, line_ends & ~inside, line_ends & inside,
                 masks.past_ascii,           delimiters,          masks.low & ~delimiters};
}

/* What is known of the blocks so far. */
typedef struct {
  size_t base; /* Of the next. */
  uint32_t *next_end;
  size_t rows;
  uint64_t past_ascii, padded;
  uint64_t after_delimiter, after_padding; /* 1 where the last byte was such. */
} Progress;

static ALWAYS_INLINE void add_block(Progress *progress, Block block, BitLister *list_bits) {
  list_bits(progress->next_end, (uint32_t)progress->base, block.separators | block.row_ends);
  progress->next_end += __builtin_popcountll(block.separators | block.row_ends);
  progress->rows += (size_t)__builtin_popcountll(block.row_ends);
  progress->past_ascii |= block.past_ascii;
  if (block.padding | progress->after_padding)
    progress->padded |= (block.padding & (block.delimiters << 1 | progress->after_delimiter)) |
                        (block.delimiters & (block.padding << 1 | progress->after_padding));
  progress->after_delimiter = block.delimiters >> 63;
  progress->after_padding = block.padding >> 63;
  progress->base += BLOCK_BYTES;
}

static ALWAYS_INLINE void look_further(Text text, size_t base) {
  __builtin_prefetch(text.bytes + size_min(base + 8 * BLOCK_BYTES, text.size));
}

/* Takes whole blocks, from outside quotes, until `end` or one that has a quote or a CR. The loop calls
 * nothing, so all that it needs stays in registers. */
static ALWAYS_INLINE void add_plain_blocks(Progress *progress, Text text, size_t end, char separator,
                                           Classifier *classify, BitLister *list_bits) {
  while (progress->base + BLOCK_BYTES <= end) {
    look_further(text, progress->base);
    Masks masks = classify(text.bytes + progress->base, separator);
    if (masks.quotes | masks.returns) return;
    uint64_t delimiters = masks.separators | masks.feeds;
    Block block = {masks.separators, masks.feeds, 0, masks.past_ascii, delimiters, masks.low & ~delimiters};
    add_block(progress, block, list_bits);
  }
}

/* `ends` counts those up to the end of the block. */
static ALWAYS_INLINE bool add_breaks(Scan *scan, size_t base, uint64_t breaks, uint64_t field_ends,
                                     size_t ends) {
  if (!reserve(&scan->breaks) || !reserve(&scan->broken)) return false;
  for (; breaks; breaks &= breaks - 1) {
    size_t later_ends = (size_t)__builtin_popcountll(field_ends >> lowest_bit(breaks));
    scan->breaks.at[scan->breaks.count++] = (uint32_t)(base + lowest_bit(breaks));
    scan->broken.at[scan->broken.count++] = (uint32_t)(ends - 1 - later_ends);
  }
  return true;
}

static ALWAYS_INLINE bool find_fields(Scan *scan, Quoting *quoting, Classifier *classify,
                                      BitLister *list_bits) {
  Text text = quoting->text;
  char separator = quoting->separator;
  Progress progress = {.after_delimiter = 1};
  while (progress.base < text.size) {
    size_t end = size_min(progress.base + STRETCH_BYTES, text.size);
    if (!reserve(&scan->ends)) return false;
    progress.next_end = scan->ends.at + scan->ends.count;
    if (!quoting->inside) add_plain_blocks(&progress, text, end, separator, classify, list_bits);
    for (size_t base = progress.base; base < end; base = progress.base) {
      look_further(text, base);
      Block block = read_block(quoting, text, separator, base, classify);
      add_block(&progress, block, list_bits);
      if (block.breaks && !add_breaks(scan, base, block.breaks, block.separators | block.row_ends,
                                      (size_t)(progress.next_end - scan->ends.at)))
        return false;
    }
    scan->ends.count = (size_t)(progress.next_end - scan->ends.at);
  }
  scan->row_count = progress.rows;
  scan->is_ascii = progress.past_ascii == 0;
  scan->is_bare = progress.padded == 0;
  return true;
}

static ALWAYS_INLINE size_t find_last_row_end(Quoting *quoting, size_t from, Classifier *classify) {
  Text text = quoting->text;
  size_t length = 0;
  for (size_t base = from; base < text.size; base += BLOCK_BYTES) {
    uint64_t row_ends = read_block(quoting, text, quoting->separator, base, classify).row_ends;
    length = row_ends ? base + highest_bit(row_ends) + 1 : length;
  }
  return length;
}

typedef struct {
  bool (*fields)(Scan *scan, Quoting *quoting);
  size_t (*last_row_end)(Quoting *quoting, size_t from);
} Scanner;

static bool fields_portable(Scan *scan, Quoting *quoting) {
  return find_fields(scan, quoting, classify_portable, list_bits_portable);
}

static size_t last_row_end_portable(Quoting *quoting, size_t from) {
  return find_last_row_end(quoting, from, classify_portable);
}

#ifdef WITH_AVX2
WITH_AVX2 static bool fields_avx2(Scan *scan, Quoting *quoting) {
  return find_fields(scan, quoting, classify_avx2, list_bits_avx2);
}

WITH_AVX2 static size_t last_row_end_avx2(Quoting *quoting, size_t from) {
  return find_last_row_end(quoting, from, classify_avx2);
}
#endif

#ifdef WITH_AVX512
WITH_AVX512 static bool fields_avx512(Scan *scan, Quoting *quoting) {
  return find_fields(scan, quoting, classify_avx512, list_bits_avx512);
}

WITH_AVX512 static size_t last_row_end_avx512(Quoting *quoting, size_t from) {
  return find_last_row_end(quoting, from, classify_avx512);
}
#endif

static Scanner scanner_for(Dialect dialect) {
#ifdef WITH_AVX512
  if (dialect_uses_avx512(dialect)) return (Scanner){fields_avx512, last_row_end_avx512};
#endif
#ifdef WITH_AVX2
  if (!dialect.portable && has_avx2()) return (Scanner){fields_avx2, last_row_end_avx2};
#else
  (void)dialect;
#endif
  return (Scanner){fields_portable, last_row_end_portable};
}

static bool seal(Offsets *offsets) {
  if (!reserve(offsets)) return false;
  offsets->at[offsets->count] = UINT32_MAX;
  return true;
}

bool scan_fields(Scan *scan, Text text, Dialect dialect) {
  Quoting quoting = {
      .text = text, .separator = dialect.separator, .after_close = SIZE_MAX, .strays = &scan->strays};
  scan->ends.count = scan->breaks.count = scan->broken.count = scan->strays.count = 0;
  if (!seal(&scan->ends)) return false;
  scan->ends.count = 1;
  if (!scanner_for(dialect).fields(scan, &quoting)) return false;
  scan->has_returns = quoting.has_returns;
  scan->left_open = quoting.inside != 0;
  if (scan->left_open) {
    /* The last line end closes the row all the same. */
    note_stray(&quoting);
    scan->broken.count = --scan->breaks.count;
    scan->ends.at[scan->ends.count++] = (uint32_t)(text.size - 1);
    scan->row_count++;
  }
  return !quoting.failed && seal(&scan->ends) && seal(&scan->breaks) && seal(&scan->broken) &&
         seal(&scan->strays);
}

/* An offset up to `before` that is surely outside quotes. A lone quote in the middle of text leaves that
 * state behind it, whether it closed a field or was ordinary. */
static size_t find_unquoted(Text text, char separator, size_t before) {
  const char *quote = search_last((Text){text.bytes, before}, '"');
  if (!quote) return before;
  for (; quote && quote > text.bytes;
       quote = search_last((Text){text.bytes, (size_t)(quote - text.bytes)}, '"'))
    if (quote[1] != '"' && quote[-1] != '"' && quote[-1] != separator && !ascii_is_space(quote[-1]))
      return (size_t)(quote - text.bytes) + 1;
  return 0;
}

/* Other threads wait for this, so it scans only the end of the text where it can. */
size_t scan_whole_rows(Text text, Dialect dialect) {
  /* The LF that belongs to a last CR may be yet to come. */
  if (text.size > 0 && text.bytes[text.size - 1] == '\r') text.size--;
  for (size_t reach = BLOCK_BYTES;; reach *= 8) {
    size_t from = reach < text.size ? find_unquoted(text, dialect.separator, text.size - reach) : 0;
    Quoting quoting = {.text = text, .separator = dialect.separator, .after_close = SIZE_MAX};
    size_t length = scanner_for(dialect).last_row_end(&quoting, from);
    if (length > 0 || from == 0) return length;
  }
}

void scan_free(Scan *scan) {
  memory_free(scan->ends.at);
  memory_free(scan->breaks.at);
  memory_free(scan->broken.at);
  memory_free(scan->strays.at);
  *scan = (Scan){0};
}
