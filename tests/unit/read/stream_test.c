/* Sources, compression and encodings. */
#include "unit/read/reading.h"

#define ZLIB_CONST
#include <fcntl.h>
#include <sha2.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

static const Setup SCORES = {.wanted = {"entry", "score"}};
static const char SHEET[] = "entry,score\nÉmile 🏅,7\nBirch,8\n";
static const Expected ROWS = {.rows = "2:Émile 🏅|7 3:Birch|8"};

static void add_encoded(Buffer *out, const char *encoding, const char *text) {
  int32_t room = (int32_t)(4 * strlen(text) + 4);
  UErrorCode status = U_ZERO_ERROR;
  int32_t size = ucnv_convert(encoding, "UTF-8", buffer_room(out, (size_t)room), room, text, -1, &status);
  assert_true(U_SUCCESS(status));
  out->size += (size_t)size;
}

static void add_gzip_with(Buffer *out, Text text, gz_header *header) {
  z_stream gzip = {.next_in = (const Bytef *)text.bytes, .avail_in = (uInt)text.size};
  assert_int_equal(deflateInit2(&gzip, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
  assert_int_equal(deflateSetHeader(&gzip, header), Z_OK);
  gzip.avail_out = (uInt)deflateBound(&gzip, text.size);
  gzip.next_out = (Bytef *)buffer_room(out, gzip.avail_out);
  assert_int_equal(deflate(&gzip, Z_FINISH), Z_STREAM_END);
  out->size += gzip.total_out;
  deflateEnd(&gzip);
}

static void add_gzip(Buffer *out, Text text) { add_gzip_with(out, text, NULL); }

static void add_zstd(Buffer *out, Text text) {
  size_t room = ZSTD_compressBound(text.size);
  size_t size = ZSTD_compress(buffer_room(out, room), room, text.bytes, text.size, 1);
  assert_false(ZSTD_isError(size));
  out->size += size;
}

static const struct {
  void (*add)(Buffer *out, Text text);
  const char *cut_short, *damaged;
} PACKINGS[] = {{add_gzip, "in: this gzip file is cut short", "in: this gzip file cannot be unpacked"},
                {add_zstd, "in: this zstd file is cut short", "in: this zstd file cannot be unpacked"}};

typedef struct {
  int fd;
  Text bytes;
} Feed;

/* In odd pieces, so that reads come back short. */
static void *feed_pipe(void *argument) {
  Feed *feed = argument;
  for (size_t at = 0; at < feed->bytes.size;) {
    ssize_t size = write(feed->fd, feed->bytes.bytes + at, size_min(feed->bytes.size - at, 1 + at / 3));
    if (size < 0) break;
    at += (size_t)size;
  }
  close(feed->fd);
  return NULL;
}

/* From a buffer, and through a pipe. */
static void expect_either_way(Text bytes, Setup setup, Expected expected) {
  expect_bytes(bytes, setup, expected);
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  assert_int_equal(fcntl(ends[0], F_SETFL, bytes.size % 2 == 0 ? O_NONBLOCK : 0), 0);
  Feed feed = {ends[1], bytes};
  pthread_t feeder;
  assert_int_equal(pthread_create(&feeder, NULL, feed_pipe, &feed), 0);
  setup.fd = ends[0];
  expect_bytes(text_of(""), setup, expected);
  pthread_join(feeder, NULL);
  assert_int_equal(close(ends[0]), 0);
}

static void test_unicode_in_each_packing(void **state) {
  (void)state;
  static const char *const ENCODINGS[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  for (size_t i = 0; i < 2 * COUNT_OF(ENCODINGS); i++) {
    const char *encoding = ENCODINGS[i / 2];
    bool marked = i % 2 == 1;
    Setup setup = SCORES;
    if (!marked && strstr(encoding, "32")) setup.options.encoding = encoding;
    Buffer plain = {0};
    add_encoded(&plain, encoding, marked ? "\xEF\xBB\xBF" : "");
    add_encoded(&plain, encoding, SHEET);
    expect_either_way(buffer_text(&plain), setup, ROWS);
    for (size_t packing = 0; packing < COUNT_OF(PACKINGS); packing++) {
      Buffer packed = {0};
      PACKINGS[packing].add(&packed, buffer_text(&plain));
      expect_either_way(buffer_text(&packed), setup, ROWS);
      buffer_free(&packed);
    }
    buffer_free(&plain);
  }
}

static void test_other_encodings(void **state) {
  (void)state;
  expect_either_way(text_of("entry,score\n\x80\xE9,7"), SCORES,
                    (Expected){.rows = "2:€é|7", .warnings = "windows-1252:0"});
  expect("score,entry\n7,Ren\xE9", SCORES, (Expected){.rows = "2:7|René", .warnings = "windows-1252:0"});
  expect("entry,score\nÉ,7\n\"a\n\xE9\",8\nElm,9\n", SCORES,
         (Expected){.rows = "2:É|7", .error = "in:4: this line is not valid UTF-8"});
  expect("entry,score,É\xE9\n", SCORES, (Expected){.error = "in:1: this line is not valid UTF-8"});
  Setup setup = {.wanted = {"entry"}, .options.encoding = "shift_jis"};
  expect("entry\n\x93\x8C\x8B\x9E\n", setup, (Expected){.rows = "2:東京"});
  expect("\xEF\xBB\xBF"
         "entry\nÉ\n",
         setup, (Expected){.rows = "2:É"});
  setup.options.encoding = "utf8";
  expect("entry\n\xE9\n", setup, (Expected){.error = "in:2: this line is not valid UTF-8"});
  expect_bytes((Text){"\xFF\xFEx\0\r\0\n\0\0\xDCy\0", 12}, SCORES,
               (Expected){.error = "in:2: this line is not valid UTF-16LE"});
  expect_bytes((Text){"\xFF\xFEx\0\n\0y", 7}, SCORES,
               (Expected){.error = "in:2: the file ends in the middle of a UTF-16LE"});
}

/* The offsets set the character astride the end of the first read. */
static void test_first_accent_comes_late(void **state) {
  (void)state;
  static const size_t OFFSETS[] = {16381, 16382, 16383, 16384, 1500000};
  for (size_t i = 0; i < 2 * COUNT_OF(OFFSETS); i++) {
    bool is_utf8 = i % 2 == 0;
    Buffer text = {0};
    buffer_add_string(&text, "entry,score\nAsh,");
    buffer_repeat(&text, ' ', OFFSETS[i / 2] - text.size - 2);
    buffer_add_string(&text, is_utf8 ? "7\n€,8\n" : "7\n\x80,8\n");
    expect_either_way(buffer_text(&text), SCORES,
                      (Expected){.rows = "2:Ash|7 3:€|8", .warnings = is_utf8 ? "" : "windows-1252:0"});
    buffer_free(&text);
  }
}

static void test_members_and_cuts(void **state) {
  (void)state;
  Text sheet = text_of(SHEET);
  for (size_t i = 0; i < COUNT_OF(PACKINGS); i++) {
    Buffer packed = {0};
    PACKINGS[i].add(&packed, text_slice(sheet, 0, 13));
    size_t boundary = packed.size;
    PACKINGS[i].add(&packed, text_slice(sheet, 13, sheet.size));
    expect_either_way(buffer_text(&packed), SCORES, ROWS);
    for (size_t size = 4; size < packed.size; size++)
      if (size != boundary)
        expect_bytes((Text){packed.bytes, size}, SCORES, (Expected){.error = PACKINGS[i].cut_short});
    buffer_add_string(&packed, "Cedar,9\n");
    expect_bytes(buffer_text(&packed), SCORES, (Expected){.error = PACKINGS[i].damaged});
    buffer_free(&packed);
  }
}

/* The first read takes 16 KiB. Padding brings each byte of the second member to its end. */
static void test_gzip_member_in_two_pieces(void **state) {
  (void)state;
  Text sheet = text_of(SHEET);
  Bytef words[] = "some words";
  gz_header header = {.extra = words, .extra_len = sizeof words, .name = words, .comment = words, .hcrc = 1};
  Buffer member = {0};
  add_gzip_with(&member, text_slice(sheet, 13, sheet.size), &header);
  for (size_t split = 0; split <= member.size; split++) {
    Buffer packed = {0};
    add_gzip(&packed, text_slice(sheet, 0, 13));
    buffer_repeat(&packed, 0, (16 << 10) - packed.size - split);
    buffer_add_buffer(&packed, &member);
    add_gzip(&packed, text_of(""));
    expect_bytes(buffer_text(&packed), SCORES, ROWS);
    packed.bytes[(16 << 10) - split + member.size - 1 - split % 8] ^= 1;
    expect_bytes(buffer_text(&packed), SCORES, (Expected){.error = PACKINGS[0].damaged});
    buffer_free(&packed);
  }
  buffer_free(&member);
}

static void test_long_packed_input(void **state) {
  (void)state;
  enum { COUNT = 30000 };
  Buffer text = {0};
  buffer_add_string(&text, "entry,score\n");
  for (unsigned row = 0; row < COUNT; row++) buffer_format(&text, "É%040u,%u\n", row * 2654435761U, row);
  Buffer wide = {0};
  add_encoded(&wide, "UTF-16LE", buffer_string(&text));
  Outcome plain = read_input(buffer_text(&text), SCORES);
  assert_int_equal(plain.row_count, COUNT);
  for (size_t i = 0; i < COUNT_OF(PACKINGS); i++) {
    Buffer packed = {0};
    PACKINGS[i].add(&packed, buffer_text(&wide));
    Setup setup = {.wanted = {"score"}, .threads = 3, .options.chunk_bytes = 5000};
    expect_either_way(buffer_text(&packed), setup, (Expected){.rows = buffer_string(&plain.rows)});
    expect_bytes((Text){packed.bytes, packed.size - 1}, setup, (Expected){.error = PACKINGS[i].cut_short});

    char sha256[SHA256_HEX_SIZE];
    Outcome outcome = read_input(buffer_text(&packed), setup);
    assert_string_equal(outcome.sha256, SHA256Data((const uint8_t *)packed.bytes, packed.size, sha256));
    assert_true(outcome.done == packed.size && outcome.total == packed.size);
    outcome_free(&outcome);
    buffer_free(&packed);
  }
  outcome_free(&plain);
  buffer_free(&text);
  buffer_free(&wide);
}

static void test_files(void **state) {
  (void)state;
  char path[] = "/tmp/podium-stream-XXXXXX";
  int fd = mkstemp(path);
  assert_int_equal(write(fd, "abc", 3), 3);
  close(fd);
  Outcome outcome = read_input((Text){0}, (Setup){.path = path});
  assert_int_equal(unlink(path), 0);
  assert_string_equal(outcome.sha256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  assert_int_equal(outcome.total, 3);
  outcome_free(&outcome);

  outcome = read_input((Text){0}, (Setup){.path = path});
  assert_int_equal(outcome.status, PODIUM_SYSTEM_ERROR);
  assert_true(text_starts_with(buffer_text(&outcome.errors), "in: cannot open this file: "));
  outcome_free(&outcome);
}

static FILE *changing;

static void add_a_row(void *context, uint64_t done, uint64_t total) {
  (void)context;
  if (done == total) assert_int_equal(pwrite(fileno(changing), "B,2\n", 4, (off_t)total), 4);
}

static void move_the_time(void *context, uint64_t done, uint64_t total) {
  (void)context, (void)done, (void)total;
  assert_int_equal(futimens(fileno(changing), (struct timespec[]){{.tv_sec = 1}, {.tv_sec = 1}}), 0);
}

static void test_file_that_changes(void **state) {
  (void)state;
  podium_progress_fn *const changes[] = {add_a_row, move_the_time};
  for (size_t i = 0; i < COUNT_OF(changes); i++) {
    changing = tmpfile();
    assert_int_equal(pwrite(fileno(changing), "entry,score\nA,1\n", 16, 0), 16);
    Outcome outcome = read_input((Text){0}, (Setup){.fd = fileno(changing), .progress = changes[i]});
    assert_int_equal(outcome.status, PODIUM_SYSTEM_ERROR);
    assert_true(text_starts_with(buffer_text(&outcome.errors), "in: this file changed while"));
    outcome_free(&outcome);
    assert_int_equal(fclose(changing), 0);
  }
}

static void test_other_files_are_refused(void **state) {
  (void)state;
  expect("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", SCORES,
         (Expected){.error = "in: this file is an old .xls workbook"});
  expect("```json\n[]\n```\n", SCORES, (Expected){.error = "in: this file is JSON in a Markdown fence"});
  expect("%PDF-1.7\n", SCORES, (Expected){.error = "in: this file is a PDF"});
  expect("<HTML><table>", SCORES, (Expected){.error = "in: this file is a web page"});
  expect_bytes((Text){"\x7F"
                      "ELF\2\1\1\0\0\0\0\0",
                      12},
               SCORES, (Expected){.error = "in: this is a binary file"});
  expect("entry,score\nA\1\33,7\n", SCORES, (Expected){.rows = "2:A\1\33|7"});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_unicode_in_each_packing),
      cmocka_unit_test(test_other_encodings),
      cmocka_unit_test(test_first_accent_comes_late),
      cmocka_unit_test(test_members_and_cuts),
      cmocka_unit_test(test_gzip_member_in_two_pieces),
      cmocka_unit_test(test_long_packed_input),
      cmocka_unit_test(test_files),
      cmocka_unit_test(test_other_files_are_refused),
      cmocka_unit_test(test_file_that_changes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
