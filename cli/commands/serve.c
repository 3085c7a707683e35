/* The server is a program of its own, so that no other command pays for loading its libraries. */
#include "commands/commands.h"
#include "message.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It stands beside this program, wherever that has been moved or linked to. */
static bool find_server(char *path, size_t size) {
  static const char NAME[] = "/podium-server";
  ssize_t length = readlink("/proc/self/exe", path, size - sizeof NAME);
  if (length <= 0) return false;
  path[length] = '\0';
  char *slash = strrchr(path, '/');
  if (slash) memcpy(slash, NAME, sizeof NAME);
  return slash && access(path, F_OK) == 0;
}

static podium_status run(const Options *options) {
  char path[PATH_MAX];
  if (options->word_count > 1)
    return complain(PODIUM_BAD_REQUEST, "serve takes no file; add sheets in the browser");
  if (!find_server(path, sizeof path))
    return complain(PODIUM_SYSTEM_ERROR, "podium-server is not beside this program; install podium's Debian "
                                         "package, or run scripts/run serve in podium's source");
  const char **arguments = calloc(2 * options->given_count + 2, sizeof *arguments);
  if (!arguments) return complain_of_memory();
  size_t count = 0;
  arguments[count++] = path;
  for (const Given *given = options->given; given < options->given + options->given_count; given++) {
    arguments[count++] = option_table[given->id].flag;
    if (option_table[given->id].value) arguments[count++] = given->value;
  }
  execv(path, (char *const *)arguments);
  podium_status status =
      complain(PODIUM_SYSTEM_ERROR, "cannot run %s: %s", shown(path).text, strerror(errno));
  free(arguments);
  return status;
}

const Command serve_command = {
    .name = "serve",
    .operands = "[--port N] [--listen ADDRESS] [--data FILE] [OPTIONS]",
    .summary = "podium in a browser",
    .about = "Starts the app, and prints a secret link to open in a browser. Only this machine\n"
             "can reach it, unless --listen says otherwise. It runs until you press Ctrl-C.\n",
    .examples = "podium serve\n"
                "podium serve --listen 0.0.0.0 --port 8080\n",
    .audience = FOR_SERVE,
    .run = run,
};
