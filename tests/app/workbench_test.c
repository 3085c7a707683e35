/* The workbench, as a host uses it. In requests and in what is expected, ' stands for ". */
#include <json_scanner.h>
#include <workbench.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define SHEET_ID "0000000000000000000000000000000a"
#define OTHER_ID "0000000000000000000000000000000b"
#define SHEET "{'id':'" SHEET_ID "','name':'marks.csv'}"
#define OTHER "{'id':'" OTHER_ID "','name':'ages.csv'}"
#define JOB_WITH(rules, rest) "'job':{'rules':'" rules "','sheets':[" SHEET "]" rest "}"
#define JOB(rules) JOB_WITH(rules, ",'tables':[]")
#define SUMS "entry name\\nrank by sum(score)"

enum { FILE_LIMIT = 4 << 20 };

typedef struct {
  Workbench *workbench;
  size_t reports; /* Of progress. */
  uint64_t done, total;
  bool cancels;
} Bench;

static void release(void *bytes, size_t size) {
  (void)size;
  free(bytes);
}

static void hear(void *context, uint64_t done, uint64_t total) {
  Bench *bench = context;
  bench->reports++;
  bench->done = done;
  bench->total = total;
  if (bench->cancels) workbench_cancel(bench->workbench);
}

static char *with_quotes(const char *text) {
  char *copy = strdup(text);
  assert_non_null(copy);
  for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
  return copy;
}

static bool is_json(const char *bytes, size_t size) {
  JsonScanner scanner = {.at = bytes, .end = bytes + size};
  JsonToken token = {0};
  do {
    if (json_scan(&scanner, NULL, &token) >= JSON_MORE) return false;
  } while (scanner.depth > 0);
  return json_scan(&scanner, NULL, &token) == JSON_MORE && json_may_end(&scanner);
}

static void expect(Reply reply, ReplyKind kind, const char *part) {
  char *wanted = with_quotes(part);
  if (reply.kind != kind || !memmem(reply.bytes, reply.size, wanted, strlen(wanted)))
    fail_msg("a reply of kind %d lacks %s: %.900s", reply.kind, wanted, reply.bytes);
  assert_true(kind == REPLY_FILE || is_json(reply.bytes, reply.size));
  free(wanted);
  reply_free(reply);
}

static Reply put(Bench *bench, const char *id, const char *text) {
  return workbench_put(bench->workbench, id, strdup(text), strlen(text), release);
}

static Reply ask(Bench *bench, const char *request) {
  char *json = with_quotes(request);
  Reply reply = workbench_ask(bench->workbench, json, strlen(json), hear, bench);
  free(json);
  return reply;
}

static int set_up(void **state) {
  Bench *bench = calloc(1, sizeof *bench);
  assert_non_null(bench);
  *state = bench;
  bench->workbench = workbench_new((WorkbenchLimits){FILE_LIMIT, FILE_LIMIT + 1000, 600000, 8, 1});
  expect(put(bench, SHEET_ID, "name,score\nAda,1\nBen,3\nCy,2\nAda,4\n"), REPLY_JSON, "{}");
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  workbench_free(bench->workbench);
  free(bench);
  return 0;
}

static void test_each_request_gets_its_reply(void **state) {
  const char *const cases[][2] = {
      {"{'ask':'about'}", "'fileBytesLimit':4194304,'functions':[{'name':"},
      {"{'ask':'propose'," JOB("") "}", "rank by"},
      {"{'ask':'rank','count':1," JOB(SUMS) "}",
       "['1', 'Ada', '5'], 'note': '', 'medal': 1, 'bar': [0, 1]}],'warnings':["},
      {"{'ask':'rows','from':2,'count':9," JOB(SUMS) "}",
       "{'rows':[{'contest': 0, 'cells': ['3', 'Cy', '2']"},
      {"{'ask':'find','text':'BE'," JOB(SUMS) "}", "{'rows':[1]}"},
      {"{'ask':'explain','row':2,'other':0," JOB(SUMS) "}", "{'html':'<h2>Cy"},
      {"{'ask':'audit'," JOB(SUMS) "}", "'prize_findings':"},
      {"{'ask':'audit'," JOB(SUMS) "}", "'prize_findings':"},
      {"{'ask':'preview','from':3,'count':5,'file':" SHEET "," JOB("rank by (") "}",
       "'rowCount':4,'hasMoreRows':false,'from':3,'rows':[{'line':5,'cells':['Ada','4']}]"},
      {"{'ask':'preview','from':0,'count':2,'line':4,'file':" SHEET "," JOB("") "}",
       "'from':1,'rows':[{'line':3"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect(ask(*state, cases[i][0]), REPLY_JSON, cases[i][1]);
}

static void test_each_download_is_its_own(void **state) {
  const char *const cases[][2] = {
      {"page", "SHA-256"},     {"details", "Explain"},  {"xlsx", "xl/workbook.xml"}, {"csv", "1,Ada,5"},
      {"feedback", "cy.html"}, {"certificates", "Ada"}, {"all-certificates", "Cy"},  {"audit", "Audit"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char request[300];
    snprintf(request, sizeof request, "{'ask':'download','what':'%s'," JOB(SUMS "\\ntop 1") "}", cases[i][0]);
    expect(ask(*state, request), REPLY_FILE, cases[i][1]);
  }
}

static void test_standings_are_kept_until_the_job_or_a_file_changes(void **state) {
  static const char ROWS[] = "{'ask':'rows','from':0,'count':1," JOB(SUMS) "}";
  Bench *bench = *state;
  expect(ask(bench, ROWS), REPLY_JSON, "Ada");
  assert_true(bench->total > 0);
  assert_int_equal(bench->done, bench->total);
  expect(ask(bench, "{'ask':'audit'," JOB(SUMS) "}"), REPLY_JSON, "findings");
  bench->reports = 0;
  expect(ask(bench, ROWS), REPLY_JSON, "Ada");
  expect(ask(bench, "{'ask':'explain','row':0," JOB(SUMS) "}"), REPLY_JSON, "Ada");
  assert_int_equal(bench->reports, 0);
  expect(put(bench, SHEET_ID, "name,score\nDee,1\nEli,0\n"), REPLY_JSON, "{}");
  expect(ask(bench, ROWS), REPLY_JSON, "Dee");
  expect(ask(bench, "{'ask':'rank','count':1," JOB("entry name\\nrank by lowest sum(score)") "}"), REPLY_JSON,
         "['1', 'Eli'");
  workbench_drop(bench->workbench, SHEET_ID);
  expect(ask(bench, ROWS), REPLY_FAILURE, "'facts':{'id':'" SHEET_ID "'}");
}

static void test_earlier_standings_add_their_columns(void **state) {
  expect(put(*state, OTHER_ID, "place,name\n1,Cy\n2,Ben\n3,Ada\n"), REPLY_JSON, "{}");
  expect(ask(*state, "{'ask':'rank','count':1," JOB_WITH(SUMS, ",'since':" OTHER) "}"), REPLY_JSON,
         "['1', 'Ada', '5', '3', '▲2']");
}

static void test_tables_come_only_from_the_job(void **state) {
  expect(put(*state, OTHER_ID, "name,age\nAda,1\nBen,2\nCy,3\n"), REPLY_JSON, "{}");
#define BY_AGE(path) "lookup ages = \\'" path "\\' on name\\nentry name\\nrank by ages.age"
  expect(
      ask(*state, "{'ask':'rank','count':1," JOB_WITH(BY_AGE("../a/ages.csv"), ",'tables':[" OTHER "]") "}"),
      REPLY_JSON, "['1', 'Cy', '3']");
  /* The tests run in the folder that has this file. */
  static const char ON_DISK[] = "{'ask':'rank','count':1," JOB(BY_AGE("examples/chess.csv")) "}";
  expect(ask(*state, ON_DISK), REPLY_FAILURE,
         "'code':'missing-table','severity':'error','file':'rules','tab':'','line':1");
  expect(ask(*state, ON_DISK), REPLY_FAILURE, "'facts':{'file':'chess.csv'}");
}

static void test_faults_have_their_places_and_name_no_flag(void **state) {
  expect(ask(*state, "{'ask':'rank','count':1," JOB("entry name\\nrank by sum(scor)") "}"), REPLY_FAILURE,
         "'file':'rules','tab':'','line':2,'column':13");
  expect(ask(*state, "{'ask':'rank','count':1," JOB(SUMS "\\u0000 + 1") "}"), REPLY_FAILURE,
         "'file':'rules'");
  Reply reply = ask(*state, "{'ask':'rank','count':1," JOB("") "}");
  assert_null(strstr(reply.bytes, "--"));
  expect(reply, REPLY_FAILURE, "rank by");
  expect(put(*state, SHEET_ID, ""), REPLY_JSON, "{}");
  expect(ask(*state, "{'ask':'rank','count':1," JOB(SUMS) "}"), REPLY_FAILURE, "'file':'marks.csv'");
}

static void test_malformed_requests_are_refused(void **state) {
  const char *const requests[] = {
      "",
      "null",
      "[]",
      "{}",
      "{'ask':'about'",
      "{'ask':'about'} 1",
      "{'ask':7}",
      "{'ask':'dance'}",
      "{'ask':'about\\u0000'}",
      "{'ask':'about','x':[[[[[[[[[[]]]]]]]]]]}",
      "{'ask':'rank','count':1}",
      "{'ask':'rank'," JOB(SUMS) "}",
      "{'ask':'rank','count':-1," JOB(SUMS) "}",
      "{'ask':'rank','count':1.5," JOB(SUMS) "}",
      "{'ask':'rank','count':'1'," JOB(SUMS) "}",
      "{'ask':'rank','count':99999999999999999999," JOB(SUMS) "}",
      "{'ask':'rank','count':1,'job':[]}",
      "{'ask':'rank','count':1,'job':{'rules':'','sheets':[true]}}",
      "{'ask':'rank','count':1,'job':{'rules':'','sheets':[{'id':'a','name':'a'}]}}",
      "{'ask':'rank','count':1,'job':{'rules':'','sheets':[{'id':'" SHEET_ID "'}]}}",
      "{'ask':'rank','job.since.id':'a','job':{'sheets[]':{'id':'a'}}}",
      "{'ask':'preview','from':0,'count':1," JOB("") "}",
      "{'ask':'find'," JOB(SUMS) "}",
      "{'ask':'explain','row':3," JOB(SUMS) "}",
      "{'ask':'propose','kind':'dance'," JOB("") "}",
      "{'ask':'download','what':'all'," JOB(SUMS) "}",
  };
  for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
    expect(ask(*state, requests[i]), REPLY_FAILURE, "'code':'bad-request'");
  expect(ask(*state, "{'ask':'rank','count':1,'job':{'rules':'" SUMS "'}}"), REPLY_FAILURE, "no-sheet");
}

static void test_a_cancellation_ends_one_request(void **state) {
  static const char RANK[] = "{'ask':'rank','count':1," JOB(SUMS) "}";
  Bench *bench = *state;
  bench->cancels = true;
  expect(ask(bench, RANK), REPLY_FAILURE, "'code':'cancelled'");
  bench->cancels = false;
  workbench_cancel(bench->workbench);
  expect(ask(bench, RANK), REPLY_JSON, "Ada");
}

static void test_limits_hold(void **state) {
  Bench *bench = *state;
  expect(put(bench, "a", ""), REPLY_FAILURE, "bad-request");
  expect(workbench_put(bench->workbench, OTHER_ID, malloc(FILE_LIMIT + 1), FILE_LIMIT + 1, release),
         REPLY_FAILURE, "file-too-large");
  char *sheet = malloc(FILE_LIMIT);
  assert_non_null(sheet);
  size_t size = (size_t)sprintf(sheet, "name,score\n");
  for (size_t row = 0; size + 20 < FILE_LIMIT; row++) size += (size_t)sprintf(sheet + size, "e%zu,1\n", row);
  expect(workbench_put(bench->workbench, SHEET_ID, sheet, size, release), REPLY_JSON, "{}");
  expect(workbench_put(bench->workbench, OTHER_ID, malloc(2000), 2000, release), REPLY_FAILURE,
         "too-many-files");
  expect(ask(bench, "{'ask':'rank','count':1," JOB(SUMS) "}"), REPLY_FAILURE, "'code':'memory-limit'");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(test_each_request_gets_its_reply),
      TEST(test_each_download_is_its_own),
      TEST(test_standings_are_kept_until_the_job_or_a_file_changes),
      TEST(test_earlier_standings_add_their_columns),
      TEST(test_tables_come_only_from_the_job),
      TEST(test_faults_have_their_places_and_name_no_flag),
      TEST(test_malformed_requests_are_refused),
      TEST(test_a_cancellation_ends_one_request),
      TEST(test_limits_hold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
