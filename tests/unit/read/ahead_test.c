/* Compressed files that are unpacked side by side must give what they give one at a time. */
#include "api/run.h"
#include "read/stream/ahead.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum { MOST_FILES = 2 * AHEAD_FILES + 3 };

static char folder[64];
static char names[MOST_FILES][128];
static const char *paths[MOST_FILES + 1];
static size_t path_count;

static int make_folder(void **state) {
  (void)state;
  (void)snprintf(folder, sizeof folder, "/tmp/podium-ahead-XXXXXX");
  return mkdtemp(folder) ? 0 : -1;
}

static int remove_folder(void **state) {
  (void)state;
  for (; path_count > 0; paths[path_count] = NULL) (void)unlink(paths[--path_count]);
  return rmdir(folder);
}

static const char *add_path(const char *ending) {
  (void)snprintf(names[path_count], sizeof names[0], "%s/%03zu.%s", folder, path_count, ending);
  paths[path_count] = names[path_count];
  return paths[path_count++];
}

static void add_plain(const char *ending, Text bytes) {
  FILE *file = fopen(add_path(ending), "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes.bytes, 1, bytes.size, file), bytes.size);
  assert_int_equal(fclose(file), 0);
}

static void add_gzip(const char *ending, Text text) {
  gzFile file = gzopen(add_path(ending), "wb1");
  assert_int_equal(gzwrite(file, text.bytes, (unsigned)text.size), text.size);
  assert_int_equal(gzclose(file), Z_OK);
}

static void add_zstd(const char *ending, Text text, size_t cut) {
  Buffer packed = {0};
  size_t room = ZSTD_compressBound(text.size);
  packed.size = ZSTD_compress(buffer_room(&packed, room), room, text.bytes, text.size, 1) - cut;
  add_plain(ending, buffer_text(&packed));
  buffer_free(&packed);
}

static void add_sheet(size_t rows, size_t cut) {
  Buffer sheet = {0};
  buffer_add_string(&sheet, "name,score\n");
  for (size_t i = 0; i < rows; i++) buffer_format(&sheet, "e%zu,%zu\n", i % 7, (i + path_count) * 31 % 1000);
  if (cut > 0 || path_count % 2 == 0)
    add_zstd("csv.zst", buffer_text(&sheet), cut);
  else
    add_gzip("csv.gz", buffer_text(&sheet));
  buffer_free(&sheet);
}

static bool collect(void *out, const char *bytes, size_t size) {
  buffer_add(out, (Text){bytes, size});
  return true;
}

typedef enum { ONE_BY_ONE, AS_LIST, AS_FOLDER } Way;

static bool read_files(Run *run, Way way) {
  if (way == AS_FOLDER) return podium_tally_read(run->tally, podium_input_new_file(folder), run->error);
  if (way == AS_LIST)
    return podium_tally_read(run->tally, podium_input_new_files(paths, path_count), run->error);
  for (size_t i = 0; i < path_count; i++)
    if (!podium_tally_read(run->tally, podium_input_new_file(paths[i]), run->error)) return false;
  return true;
}

/* The page has the standings and each file's fingerprint. */
static Buffer outcome(Way way, const char *threads) {
  void *state = NULL;
  if (run_new(&state) != 0) abort();
  Run *run = start(&state, "entry name\nrank by sum(score)\nshow last(score), max(row)\n");
  set(run, "threads", threads);
  set(run, "fingerprints", "yes");
  Buffer out = {0};
  if (read_files(run, way) && try_finish(run)) {
    podium_output *output = podium_output_new("html", collect, &out, run->error);
    assert_worked(run, podium_write_standings(run->standings, output, run->error));
    podium_output_free(output);
    for (size_t i = 0; podium_standings_warning(run->standings, i); i++)
      buffer_add_string(&out, podium_standings_warning(run->standings, i));
  } else {
    buffer_add_string(&out, podium_error_message(run->error));
  }
  (void)run_free(&state);
  return out;
}

static void expect_alike(const char *part) {
  Buffer right = outcome(ONE_BY_ONE, "1");
  if (!strstr(buffer_string(&right), part)) fail_msg("there is no %s in %s", part, right.bytes);
  for (Way way = AS_LIST; way <= AS_FOLDER; way++) {
    Buffer got = outcome(way, way == AS_LIST ? "2" : "12");
    assert_string_equal(buffer_string(&got), right.bytes);
    buffer_free(&got);
  }
  buffer_free(&right);
}

/* `expected` has a `u` for each file that is unpacked ahead, and a dash for each of the others. */
static void expect_unpacked(size_t threads, const char *expected) {
  Arena arena = {0};
  Members members = {0};
  Ahead ahead = {0};
  char got[MOST_FILES + 1] = {0};
  assert_true(members_of_list(&members, paths, &arena));
  for (size_t i = 0; i < members.count; i++) {
    const UnpackedFile *file = NULL;
    assert_true(ahead_take(&ahead, &members, i, &(SheetRequest){.threads = threads}, &file));
    got[i] = file ? 'u' : '-';
  }
  assert_string_equal(got, expected);
  ahead_free(&ahead);
  arena_free(&arena);
}

static void test_files_over_several_rounds(void **state) {
  (void)state;
  while (path_count < MOST_FILES) add_sheet(path_count == 5 ? 400000 : 20, 0);
  expect_alike("SHA-256");
}

static void test_files_of_every_kind(void **state) {
  (void)state;
  add_sheet(10, 0);
  add_gzip("jsonl.gz", text_of(""));
  add_gzip("jsonl.gz", text_of("{\"score\": 4, \"name\": \"e1\"}\n"));
  add_plain("csv.gz", text_of("name,score\ne2,5\n"));
  add_plain("csv", text_of("name,score\ne3,5\n"));
  add_gzip("csv.gz", text_of("score;name\n1,5;Ren\xE9\n"));
  add_sheet(10, 0);
  expect_unpacked(1, "-------");
  expect_unpacked(2, "uuuu-uu");
  expect_alike("Windows-1252");
}

static void test_the_first_fault_is_the_one_reported(void **state) {
  (void)state;
  add_sheet(10, 0);
  add_gzip("csv.gz", text_of("name,score\ne1,seven\n"));
  add_sheet(100000, 3);
  add_plain("csv.gz", text_of("\x1F\x8B and no more"));
  add_sheet(10, 0);
  expect_alike("002.csv.zst: this zstd file is cut short");
}

static void test_large_files_and_pipes_wait_for_their_turn(void **state) {
  (void)state;
  Buffer large = {0};
  buffer_repeat(&large, '\n', (size_t)AHEAD_FILE_BYTES + (1 << 20));
  add_sheet(1, 0);
  add_zstd("csv.zst", buffer_text(&large), 0);
  buffer_free(&large);
  assert_int_equal(mkfifo(add_path("csv.gz"), 0600), 0);
  add_sheet(1, 0);
  add_sheet(1, 0);
  expect_unpacked(4, "u--uu");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(test_files_over_several_rounds, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(test_files_of_every_kind, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(test_the_first_fault_is_the_one_reported, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(test_large_files_and_pipes_wait_for_their_turn, make_folder,
                                      remove_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
