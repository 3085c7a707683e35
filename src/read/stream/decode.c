#include "read/stream/decode.h"

#include "base/text/encoding.h"

#include <unicode/ucnv.h>

enum { RAW_BYTES = 64 << 10, PIVOT_UNITS = 1024, LONGEST_CHARACTER = 4 };

/* It begins `undecided`, passing ASCII through. After that it converts if it has a converter, and otherwise
 * passes everything through. */
typedef struct {
  Stream stream;
  Stream *raw;
  const Input *input;
  Diagnostics *diagnostics;
  bool undecided;
  const char *encoding;
  UConverter *from, *to;
  UChar pivot[PIVOT_UNITS];
  UChar *pivot_source, *pivot_target;
  bool flushed;
  uint64_t line_ends; /* In what has been converted. */
  char previous;
} Decoder;

bool decode_fail_not_utf8(Diagnostics *diagnostics, const Input *input, uint64_t line) {
  return diagnostics_fail(
      diagnostics, PODIUM_BAD_DATA, input_location(input, line, 0),
      "this line is not valid UTF-8; save the file as UTF-8, or name its encoding, as in %s",
      input_read_statement(input, "encoding windows-1252").text);
}

bool decode_knows(const char *encoding, bool *known) {
  /* ICU would take an empty name from the environment, and a path as a file to load. */
  *known = *encoding != '\0' && !strpbrk(encoding, "/\\,");
  if (!*known) return true;
  UErrorCode status = U_ZERO_ERROR;
  ucnv_close(ucnv_open(encoding, &status));
  *known = U_SUCCESS(status);
  return status != U_MEMORY_ALLOCATION_ERROR;
}

static bool use_encoding(Decoder *decoder, const char *encoding) {
  decoder->undecided = false;
  decoder->encoding = encoding;
  if (ucnv_compareNames(encoding, "UTF-8") == 0) return true;
  UErrorCode status = U_ZERO_ERROR;
  decoder->from = ucnv_open(encoding, &status);
  decoder->to = ucnv_open("UTF-8", &status);
  ucnv_setToUCallBack(decoder->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  decoder->pivot_source = decoder->pivot_target = decoder->pivot;
  return U_SUCCESS(status);
}

static void count_line_ends(Decoder *decoder, Text text) {
  char previous = decoder->previous;
  size_t count = 0;
  for (size_t i = 0; i < text.size; previous = text.bytes[i++])
    count += text.bytes[i] == '\r' || (text.bytes[i] == '\n' && previous != '\r');
  decoder->previous = previous;
  decoder->line_ends += count;
}

static bool fail_to_convert(Decoder *decoder, UErrorCode status) {
  /* What came just before the fault is still half way through. */
  for (const UChar *unit = decoder->pivot_source; unit < decoder->pivot_target; unit++) {
    char ascii = (char)(*unit < 0x80 ? *unit : '?');
    count_line_ends(decoder, (Text){&ascii, 1});
  }
  Location at = input_location(decoder->input, decoder->line_ends + 1, 0);
  if (status == U_MEMORY_ALLOCATION_ERROR) return false;
  if (status == U_TRUNCATED_CHAR_FOUND)
    return diagnostics_fail(decoder->diagnostics, PODIUM_BAD_DATA, at,
                            "the file ends in the middle of a %s character, so it is cut short or in another "
                            "encoding; save it again, or name its encoding with %s",
                            decoder->encoding, input_read_statement(decoder->input, "encoding NAME").text);
  return diagnostics_fail(decoder->diagnostics, PODIUM_BAD_DATA, at,
                          "this line is not valid %s; name the file's encoding with %s", decoder->encoding,
                          input_read_statement(decoder->input, "encoding NAME").text);
}

static bool convert(Decoder *decoder, char *into, size_t room, size_t *got) {
  while (*got == 0 && !decoder->flushed) {
    Text raw = {0};
    if (!stream_peek(decoder->raw, 0, &raw)) return false;
    if (raw.size == 0 && !stream_peek(decoder->raw, RAW_BYTES, &raw)) return false;
    const char *source = raw.bytes;
    char *target = into;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(decoder->to, decoder->from, &target, into + size_min(room, RAW_BYTES), &source,
                   source + raw.size, decoder->pivot, &decoder->pivot_source, &decoder->pivot_target,
                   decoder->pivot + PIVOT_UNITS, 0, (UBool)(raw.size == 0), &status);
    stream_skip(decoder->raw, (size_t)(source - raw.bytes));
    *got = (size_t)(target - into);
    count_line_ends(decoder, (Text){into, *got});
    if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) return fail_to_convert(decoder, status);
    decoder->flushed = raw.size == 0 && U_SUCCESS(status);
  }
  return true;
}

/* The raw stream stands at its first byte past ASCII. Names in another script are refused, since garbled
 * they would never equal the rules' texts, and could pass for one another. */
static bool decide(Decoder *decoder) {
  Text ahead = {0};
  if (!stream_peek(decoder->raw, LONGEST_CHARACTER, &ahead)) return false;
  if (text_valid_prefix(text_slice(ahead, 0, size_min(ahead.size, LONGEST_CHARACTER))) > 0)
    return use_encoding(decoder, "UTF-8");
  const Input *input = decoder->input;
  if (!stream_peek(decoder->raw, RAW_BYTES, &ahead)) return false;
  Text sample = text_slice(ahead, 0, size_min(ahead.size, RAW_BYTES));
  Location at = input_location(input, 0, 0);
  if (doubt_is_in(input->allowed, DOUBT_WINDOWS_1252) || !encoding_fallback_garbles(sample))
    return use_encoding(decoder, FALLBACK_ENCODING) &&
           doubt_warn(decoder->diagnostics, DOUBT_WINDOWS_1252, at,
                      (Facts){.cell = text_of(FALLBACK_ENCODING), .lookup = input->lookup},
                      "this file is not UTF-8, so it was read as Windows-1252; if names look wrong, it is in "
                      "another encoding");
  char likely[ENCODING_NAME_SIZE];
  if (!encoding_guess(sample, likely)) return false;
  diagnostics_add_failure(
      decoder->diagnostics, PODIUM_BAD_DATA,
      doubt_describe(DOUBT_WINDOWS_1252, at, (Facts){.cell = text_of(likely), .lookup = input->lookup},
                     "this file is not UTF-8, and as Windows-1252 its words make no sense; save it as UTF-8, "
                     "or name its encoding and see that the names look right"));
  return false;
}

/* Every byte of a plain file comes through here, so the inner loop is one that compilers vectorise. */
static size_t ascii_prefix(Text text) {
  enum { STRIDE = 256 };
  size_t at = 0;
  for (; at + STRIDE <= text.size; at += STRIDE) {
    unsigned char all = 0;
    for (size_t i = 0; i < STRIDE; i++) all |= (unsigned char)text.bytes[at + i];
    if (all >= 0x80) break;
  }
  while (at < text.size && (unsigned char)text.bytes[at] < 0x80) at++;
  return at;
}

static bool refill(Stream *stream, char *into, size_t room, size_t *got) {
  Decoder *decoder = (Decoder *)stream;
  if (decoder->undecided) {
    size_t size = 0;
    if (!stream_read(decoder->raw, into, room, &size)) return false;
    *got = ascii_prefix((Text){into, size});
    if (*got == size) return true;
    if (!stream_put_back(decoder->raw, (Text){into + *got, size - *got}) || !decide(decoder)) return false;
    if (*got > 0) return true;
  }
  return decoder->from ? convert(decoder, into, room, got) : stream_read(decoder->raw, into, room, got);
}

static void destroy(Stream *stream) {
  Decoder *decoder = (Decoder *)stream;
  ucnv_close(decoder->from);
  ucnv_close(decoder->to);
  stream_close(decoder->raw);
  memory_free(decoder);
}

static bool begin(Decoder *decoder, const char *asked) {
  Text start = {0};
  if (!stream_peek(decoder->raw, ENCODING_START_BYTES, &start)) return false;
  size_t mark_size = 0;
  const char *encoding = encoding_at_start(start, asked, &mark_size);
  stream_skip(decoder->raw, mark_size);
  return !encoding || use_encoding(decoder, encoding);
}

Stream *decode_open(Stream *raw, const char *encoding, const Input *input, Diagnostics *diagnostics) {
  Decoder *decoder = memory_array(1, sizeof *decoder);
  if (!decoder) {
    stream_close(raw);
    return NULL;
  }
  *decoder = (Decoder){.stream = {.refill = refill, .destroy = destroy},
                       .raw = raw,
                       .input = input,
                       .diagnostics = diagnostics,
                       .undecided = true};
  if (begin(decoder, encoding)) return &decoder->stream;
  destroy(&decoder->stream);
  return NULL;
}
