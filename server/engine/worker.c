#include "engine/worker.h"

#include "bounds.h"
#include "engine/channel.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PROGRESS_MILLISECONDS = 50, SPARE_MEBIBYTES = 512, MOST_THREADS = 16 };

static Workbench *_Atomic workbench;

static void cancel(int signal_number) {
  (void)signal_number;
  Workbench *current = workbench;
  if (current) workbench_cancel(current);
}

static void send_progress(void *context, uint64_t done, uint64_t total) {
  uint64_t *due = context;
  uint64_t now = now_in_milliseconds();
  if (now < *due && done < total) return;
  *due = now + PROGRESS_MILLISECONDS;
  (void)channel_send(STDIN_FILENO,
                     (Message){.kind = MESSAGE_PROGRESS, .done = done, .total = total, .blob = NO_BLOB});
}

static bool answer(Blob request, const Settings *settings) {
  void *bytes = blob_map(request);
  if (!bytes) return false;
  uint64_t progress_due = 0;
  alarm((unsigned)request_seconds(settings));
  Reply reply = workbench_ask(workbench, bytes, request.size, send_progress, &progress_due);
  alarm(0);
  blob_unmap(bytes, request.size);
  Message message = {.kind = MESSAGE_REPLY, .reply = reply.kind, .blob = blob_new()};
  bool ok = blob_add(&message.blob, reply.bytes, reply.size) && channel_send(STDIN_FILENO, message);
  blob_close(&message.blob);
  reply_free(reply);
  return ok;
}

/* The server keeps to the workbench's limits, so no file is refused here. */
static bool put(const Message *message) {
  void *bytes = blob_map(message->blob);
  if (bytes) reply_free(workbench_put(workbench, message->id, bytes, message->blob.size, blob_unmap));
  return bytes;
}

/* A sanitizer maps terabytes that it never uses, and so cannot run under a limit on memory. */
static bool limit_self(const Settings *settings) {
  rlim_t bytes =
      PODIUM_IS_SANITIZED ? RLIM_INFINITY : (rlim_t)(2 * settings->mebibytes + SPARE_MEBIBYTES) << 20;
  struct rlimit memory;
  if (getrlimit(RLIMIT_DATA, &memory) != 0) return false;
  if (bytes < memory.rlim_cur) memory.rlim_cur = bytes;
  return setrlimit(RLIMIT_DATA, &memory) == 0 && setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0;
}

/* Each thread's stack counts against the limit on memory. */
static size_t thread_count(void) {
  cpu_set_t cores;
  int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return count < MOST_THREADS ? (size_t)count : MOST_THREADS;
}

static bool take_signals(void) {
  sigset_t none;
  sigemptyset(&none);
  return sigaction(CANCEL_SIGNAL, &(struct sigaction){.sa_handler = cancel, .sa_flags = SA_RESTART}, NULL) ==
             0 &&
         signal(SIGALRM, SIG_DFL) != SIG_ERR && sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

int worker_run(const Settings *settings) {
  Workbench *own = workbench_new((WorkbenchLimits){FILE_BYTES, STORED_BYTES, settings->seconds * 1000,
                                                   settings->mebibytes, thread_count()});
  workbench = own;
  bool ok = own && limit_self(settings) && take_signals();
  for (Message message; ok && channel_receive(STDIN_FILENO, &message); blob_close(&message.blob)) {
    if (message.kind == MESSAGE_PUT) ok = put(&message);
    if (message.kind == MESSAGE_DROP) workbench_drop(own, message.id);
    if (message.kind == MESSAGE_ASK) ok = answer(message.blob, settings);
  }
  workbench = NULL;
  workbench_free(own);
  return ok ? PODIUM_OK : PODIUM_SYSTEM_ERROR;
}
