/* Requests on their way through the server's threads and workers. A worker that has been stopped stands in
 * for work that takes for ever. */
#include "server/client.h"

#include <bounds.h>
#include <glob.h>
#include <sys/resource.h>
#include <workbench.h>

#define REQUEST(members)                                                                                     \
  "{" members ",\"job\":{\"rules\":\"entry name\\nrank by sum(score)\",\"sheets\":[{\"id\":\"" ID            \
  "\",\"name\":\"a.csv\"}]}}"

static const char RANK[] = REQUEST("\"ask\":\"rank\",\"count\":1");
static const char AUDIT[] = REQUEST("\"ask\":\"audit\"");
static const char DOWNLOAD[] = REQUEST("\"ask\":\"download\",\"what\":\"csv\"");
static const char FIRST_ROW[] = "[\"1\", \"Ben\", \"3\"]";

typedef struct {
  char text[80];
} Route;

static Route route_to(const char *start, size_t number) {
  Route route;
  snprintf(route.text, sizeof route.text, "%s/%032zx", start, 0x1000 + number);
  return route;
}

static int ask(const Running *server, size_t call, const char *request) {
  return begin(server, route_to("POST /api/ask", call).text, request);
}

static Running *serve_a_sheet(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  expect(begin(server, "PUT /api/files/" ID, "name,score\nAda,1\nBen,3\n"), 200, "{}");
  return server;
}

static pid_t only_worker(const Running *server) {
  glob_t found;
  pid_t worker = 0;
  assert_int_equal(glob("/proc/[0-9]*/stat", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char line[200];
    FILE *file = fopen(found.gl_pathv[i], "r");
    const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (name_end && strtol(name_end + strlen(") S"), NULL, 10) == server->process)
      worker = (pid_t)strtol(line, NULL, 10);
    if (file) fclose(file);
  }
  globfree(&found);
  assert_true(worker > 0);
  return worker;
}

/* Returns once the server says that it is under way. */
static int ask_and_wait(const Running *server, size_t call, const char *request) {
  int connection = ask(server, call, request);
  Heard heard = {0};
  while (heard.status != 200) heard = hear(begin(server, route_to("GET /api/ask", call).text, ""));
  assert_has(heard.text, "{\"done\":0,\"total\":0}");
  return connection;
}

static pid_t stop_worker_of(const Running *server, const char *request) {
  expect(ask(server, 0, request), 200, "");
  pid_t worker = only_worker(server);
  assert_int_equal(kill(worker, SIGSTOP), 0);
  return worker;
}

static void test_files_are_put_replaced_and_dropped(void **state) {
  Running *server = serve_a_sheet(state);
  expect(ask(server, 0, RANK), 200, FIRST_ROW);
  expect(begin(server, "PUT /api/files/" ID, "name,score\nCy,1\n"), 200, "{}");
  expect(ask(server, 1, RANK), 200, "\"Cy\"");
  expect(ask(server, 2, DOWNLOAD), 200, "1,Cy,1");
  expect(begin(server, "DELETE /api/files/" ID, ""), 200, "{}");
  expect(ask(server, 3, RANK), 422, "missing-file");
  expect(ask(server, 4, ""), 422, "bad-request");
}

static void test_a_full_store_forgets_its_oldest(void **state) {
  Running *server = serve_a_sheet(state);
  for (size_t i = 1; i < MOST_FILES; i++)
    expect(begin(server, route_to("PUT /api/files", i).text, ""), 200, "{}");
  expect(ask(server, 0, RANK), 200, FIRST_ROW);
  expect(begin(server, route_to("PUT /api/files", 0).text, ""), 200, "{}");
  expect(ask(server, 1, RANK), 422, "missing-file");
}

static void put_a_million_rows(const Running *server) {
  char *sheet = malloc(20 << 20);
  assert_non_null(sheet);
  size_t size = (size_t)sprintf(sheet, "name,score\n");
  for (int row = 0; row < 1000000; row++) size += (size_t)sprintf(sheet + size, "e%d,%d\n", row, row);
  expect(begin(server, "PUT /api/files/" ID, sheet), 200, "{}");
  free(sheet);
}

static void test_a_million_rows_fit_unless_memory_is_limited(void **state) {
  Running *server = serve(state, OPTIONS("--time-limit", "600"));
  put_a_million_rows(server);
  expect(ask(server, 0, REQUEST("\"ask\":\"rows\",\"from\":999999,\"count\":9")), 200,
         "[\"1000000\", \"e0\", \"0\"]");
  assert_int_equal(finish(server, SIGTERM), 0);
  put_a_million_rows(serve(state, OPTIONS("--memory-limit", "4")));
  expect(ask(server, 0, RANK), 422, "limit of 4 MiB");
}

static void test_a_stuck_audit_holds_up_only_its_lane_and_can_be_cancelled(void **state) {
  Running *server = serve_a_sheet(state);
  stop_worker_of(server, AUDIT);
  int audits[CALLS_IN_A_LANE];
  for (size_t i = 0; i < CALLS_IN_A_LANE; i++) audits[i] = ask_and_wait(server, i, AUDIT);
  expect(ask(server, 100, AUDIT), 503, "busy");
  expect(ask(server, 101, RANK), 200, FIRST_ROW);
  for (size_t i = CALLS_IN_A_LANE; i-- > 0;) {
    expect(begin(server, route_to("DELETE /api/ask", i).text, ""), 200, "{}");
    expect(audits[i], 422, "cancelled");
  }
  expect(ask(server, 102, AUDIT), 200, "findings");
}

static void test_a_cancellation_may_overtake_its_call(void **state) {
  Running *server = serve_a_sheet(state);
  expect(begin(server, route_to("DELETE /api/ask", 0).text, ""), 200, "{}");
  expect(ask(server, 0, RANK), 422, "cancelled");
  expect(begin(server, route_to("GET /api/ask", 0).text, ""), 404, "not-found");
}

/* A request that has not yet reached the worker goes to the next one, and succeeds. */
static void end_worker(void **state, int signal_number, const char *code) {
  Running *server = serve_a_sheet(state);
  pid_t worker = stop_worker_of(server, DOWNLOAD);
  int download = ask_and_wait(server, 1, DOWNLOAD);
  expect(ask(server, 2, RANK), 200, FIRST_ROW);
  assert_int_equal(kill(worker, signal_number), 0);
  (void)kill(worker, SIGCONT);
  Heard heard = hear(download);
  assert_has(heard.text, heard.status == 200 ? "1,Ben,3" : code);
  expect(ask(server, 3, DOWNLOAD), 200, "1,Ben,3");
}

static void test_a_worker_that_is_killed_costs_one_request(void **state) {
  end_worker(state, SIGKILL, "engine-stopped");
}

static void test_a_worker_whose_time_is_up_costs_one_request(void **state) {
  end_worker(state, SIGALRM, "limit of 120 seconds");
}

static void test_the_system_limits_a_worker_s_memory(void **state) {
  if (PODIUM_IS_SANITIZED) skip();
  Running *server = serve(state, OPTIONS("--memory-limit", "100"));
  expect(ask(server, 0, RANK), 422, "missing-file");
  struct rlimit memory;
  assert_int_equal(prlimit(only_worker(server), RLIMIT_DATA, NULL, &memory), 0);
  assert_int_equal(memory.rlim_cur, 712 << 20);
}

static void test_the_server_ends_with_work_under_way(void **state) {
  Running *server = serve_a_sheet(state);
  pid_t worker = stop_worker_of(server, RANK);
  int rank = ask_and_wait(server, 1, RANK);
  assert_int_equal(finish(server, SIGINT), 0);
  assert_int_equal(kill(worker, 0), -1);
  close(rank);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(test_files_are_put_replaced_and_dropped),
      TEST(test_a_full_store_forgets_its_oldest),
      TEST(test_a_million_rows_fit_unless_memory_is_limited),
      TEST(test_a_stuck_audit_holds_up_only_its_lane_and_can_be_cancelled),
      TEST(test_a_cancellation_may_overtake_its_call),
      TEST(test_a_worker_that_is_killed_costs_one_request),
      TEST(test_a_worker_whose_time_is_up_costs_one_request),
      TEST(test_the_system_limits_a_worker_s_memory),
      TEST(test_the_server_ends_with_work_under_way),
  };
  alarm(600);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
