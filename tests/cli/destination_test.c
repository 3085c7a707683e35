/* What a signal does while a file is half written, which a test from outside could only hit by luck. */
#include "destination.h"

#include <dirent.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static const char path[] = "out.csv";

static bool start_writing(Destination *destination, const char *text) {
  return destination_choose(destination, path) == PODIUM_OK && destination_open(destination) == PODIUM_OK &&
         destination_write(destination, text, strlen(text));
}

static int enter_folder(void **state) {
  static const char pattern[] = P_tmpdir "/podium-test-XXXXXX";
  static char folder[sizeof pattern];
  memcpy(folder, pattern, sizeof pattern);
  *state = folder;
  FILE *file = mkdtemp(folder) && chdir(folder) == 0 ? fopen(path, "w") : NULL;
  if (!file) return -1;
  fputs("old", file);
  return fclose(file);
}

static int remove_folder(void **state) { return unlink(path) == 0 ? rmdir(*state) : -1; }

static void assert_folder_holds_only(const char *text) {
  DIR *folder = opendir(".");
  size_t names = 0;
  while (folder && readdir(folder)) names++;
  if (folder) closedir(folder);
  assert_int_equal(names, 3); /* With . and .. */
  char content[16] = "";
  FILE *file = fopen(path, "r");
  size_t size = file ? fread(content, 1, sizeof content - 1, file) : 0;
  if (file) fclose(file);
  assert_int_equal(size, strlen(text));
  assert_string_equal(content, text);
}

/* The wait status of a process that inherits `handling` for a signal, and gets it between write and commit.
 */
static int write_with_signal(int number, void (*handling)(int)) {
  pid_t child = fork();
  assert_true(child >= 0);
  if (child == 0) {
    signal(number, handling);
    Destination destination;
    if (!start_writing(&destination, "new")) _exit(1);
    raise(number);
    _exit((int)destination_commit(&destination));
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return status;
}

static void a_signal_leaves_the_old_file_and_no_other(void **state) {
  (void)state;
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
    int status = write_with_signal(numbers[i], SIG_DFL);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), numbers[i]);
    assert_folder_holds_only("old");
  }
}

static void an_ignored_signal_stays_ignored(void **state) {
  (void)state;
  assert_int_equal(write_with_signal(SIGHUP, SIG_IGN), 0);
  assert_folder_holds_only("new");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(a_signal_leaves_the_old_file_and_no_other, enter_folder, remove_folder),
      cmocka_unit_test_setup_teardown(an_ignored_signal_stays_ignored, enter_folder, remove_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
