#include "engine/engine.h"

#include "engine/worker.h"

#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A call looks this often at whether it is still wanted. A worker that has not stopped within the grace is
 * ended, which costs no more than what it had kept. */
enum { LOOK_MILLISECONDS = 10, GRACE_MILLISECONDS = 300 };

void engine_init(Engine *engine, const Settings *settings, Store *store) {
  *engine = (Engine){.settings = settings, .store = store};
  for (size_t lane = 0; lane < LANE_COUNT; lane++) pthread_mutex_init(&engine->workers[lane].turn, NULL);
}

/* A worker has a process group of its own, so that Ctrl-C reaches only the server. */
static bool spawn(pid_t *process, int channel, const Settings *settings) {
  char seconds[40];
  char mebibytes[40];
  snprintf(seconds, sizeof seconds, "--time-limit=%zu", settings->seconds);
  snprintf(mebibytes, sizeof mebibytes, "--memory-limit=%zu", settings->mebibytes);
  char *arguments[] = {"podium-server", "--worker", seconds, mebibytes, NULL};
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, CANCEL_SIGNAL);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  if (posix_spawn_file_actions_init(&actions) != 0) return false;
  bool ok = posix_spawnattr_init(&attributes) == 0;
  ok = ok && posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO) == 0 &&
       posix_spawnattr_setsigmask(&attributes, &blocked) == 0 &&
       posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP) == 0 &&
       posix_spawn(process, "/proc/self/exe", &actions, &attributes, arguments, environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return ok;
}

static bool start(Worker *worker, const Settings *settings) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return false;
  /* A worker that takes no messages must not hold up the store for ever. */
  struct timeval patience = {.tv_sec = IDLE_SECONDS};
  bool ok = setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
            spawn(&worker->process, ends[1], settings);
  close(ends[1]);
  if (!ok) close(ends[0]);
  if (!ok) worker->process = 0;
  worker->channel = ends[0];
  memset(worker->known, 0, sizeof worker->known);
  return ok;
}

/* Says why it ended, where it had already. */
static Ending stop(Worker *worker) {
  if (worker->process == 0) return WORKER_LOST;
  int status = 0;
  kill(worker->process, SIGKILL);
  waitpid(worker->process, &status, 0);
  close(worker->channel);
  worker->process = 0;
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? OUT_OF_TIME : WORKER_LOST;
}

void engine_stop(Engine *engine) {
  for (size_t lane = 0; lane < LANE_COUNT; lane++) (void)stop(&engine->workers[lane]);
}

static bool has_message(const Worker *worker, int milliseconds) {
  return poll(&(struct pollfd){worker->channel, POLLIN, 0}, 1, milliseconds) > 0;
}

static bool wait_for_turn(Worker *worker, const Call *call) {
  while (call_is_wanted(call)) {
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += LOOK_MILLISECONDS * 1000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    if (pthread_mutex_timedlock(&worker->turn, &until) == 0) return true;
  }
  return false;
}

/* The signal is repeated, as a worker takes no notice of one that comes before it has begun. */
static Ending wait_for_reply(Worker *worker, Call *call, Message *reply) {
  for (uint64_t grace_end = 0; grace_end == 0 || now_in_milliseconds() < grace_end;) {
    if (has_message(worker, LOOK_MILLISECONDS)) {
      if (!channel_receive(worker->channel, reply)) return stop(worker);
      if (reply->kind == MESSAGE_REPLY) return ANSWERED;
      call->total = reply->total;
      call->done = reply->done;
    }
    if (grace_end == 0 && !call_is_wanted(call)) grace_end = now_in_milliseconds() + GRACE_MILLISECONDS;
    if (grace_end > 0) kill(worker->process, CANCEL_SIGNAL);
  }
  (void)stop(worker);
  return CANCELLED;
}

Ending engine_ask(Engine *engine, Call *call, Blob request, Message *reply) {
  Worker *worker = &engine->workers[call->lane];
  if (!wait_for_turn(worker, call)) return CANCELLED;
  /* An idle worker says nothing, unless it has ended. */
  if (worker->process > 0 && has_message(worker, 0)) (void)stop(worker);
  bool is_sent = (worker->process > 0 || start(worker, engine->settings)) &&
                 store_tell(engine->store, worker->channel, worker->known) &&
                 channel_send(worker->channel, (Message){.kind = MESSAGE_ASK, .blob = request});
  Ending ending = is_sent ? wait_for_reply(worker, call, reply) : stop(worker);
  pthread_mutex_unlock(&worker->turn);
  return ending;
}

void engine_tidy(Engine *engine) {
  for (Worker *worker = engine->workers; worker < engine->workers + LANE_COUNT; worker++) {
    if (pthread_mutex_trylock(&worker->turn) != 0) continue;
    if (worker->process > 0 && !store_tell(engine->store, worker->channel, worker->known)) (void)stop(worker);
    pthread_mutex_unlock(&worker->turn);
  }
}
