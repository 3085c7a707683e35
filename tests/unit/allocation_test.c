/* Fails each of the library's allocations in turn. The work must then end in PODIUM_SYSTEM_ERROR, or else
 * just as it does when none fails. Under AddressSanitizer it must leak nothing, too.
 *
 * The linker's --wrap sends our own calls here, and leaves those of other libraries alone. An arena serves
 * many calls from one block, so its calls are wrapped as well: any of them might be the one that needs more.
 */
#include "base/arena.h"
#include "one_thread.h"
#include "podium.h"
#include "unit/arrow_support.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include <cmocka.h>

static atomic_long allocations;
static long failing; /* From 1. */
static bool arenas_fail;

static bool heap_fails(void) { return ++allocations == failing; }

static bool arena_fails(Arena *arena) {
  if (!arenas_fail || !heap_fails()) return false;
  arena->failed = true;
  return true;
}

#define WRAP(name, fails, parameters, arguments)                                                             \
  void *__real_##name parameters;                                                                            \
  void *__wrap_##name parameters;                                                                            \
  void *__wrap_##name parameters { return (fails) ? NULL : __real_##name arguments; }

WRAP(malloc, heap_fails(), (size_t size), (size))
WRAP(calloc, heap_fails(), (size_t count, size_t size), (count, size))
WRAP(realloc, heap_fails(), (void *block, size_t size), (block, size))
WRAP(arena_array, arena_fails(a), (Arena * a, size_t count, size_t size), (a, count, size))
WRAP(arena_zeroed, arena_fails(a), (Arena * a, size_t count, size_t size), (a, count, size))
WRAP(arena_copy, arena_fails(a), (Arena * a, const void *from, size_t n, size_t size), (a, from, n, size))
WRAP(arena_bytes, arena_fails(a), (Arena * a, size_t size), (a, size))
WRAP(arena_string, arena_fails(a), (Arena * a, const char *from, size_t size), (a, from, size))
WRAP(arena_push, arena_fails(a), (Arena * a, void *array, size_t *count, size_t size),
     (a, array, count, size))

/* ---- One run ---- */

typedef struct {
  const char *rules;
  const char *sheet; /* A path; or, with a line end in it, the text. NULL to add rows one by one. */
  const char *option, *value;
  podium_status status;
} Job;

typedef struct {
  podium_status status;
  uLong checksum; /* Of all that was written and said. */
} Outcome;

typedef struct {
  Job job;
  podium_error *error;
  podium_rules *rules;
  podium_standings *standings;
  const char *what, *format;
  Outcome outcome;
} Run;

static const char SHEET[] = "week,name,rival,judge,a,b,c,time,day,note\n"
                            "1,Ada,Ben,Ivo,1,2.5,3,1:02.5,2026-03-01,ok\n"
                            "1,Ben,Çy,Ivo,2,,3,59,2026-03-02,DNF\n"
                            "1,Çy,Ada,Ivo,3,0,-1,1:02.5,2026-03-03,\n"
                            "1,Ada,Çy,Jo,2,7%,0,61,2026-03-04,7\n"
                            "1,Ben,Ada,Jo,1,7,92233720368547758070,,2026-03-04,ok\n"
                            "1,çy,Ben,Jo,0,0.125,2,58,2026-02-01,ok\n"
                            "2,Dee,Ada,Ivo,5,1,1,70,2026-04-01,ok\n"
                            "2,Ada,Dee,Jo,5,1,,70,,ok\n"
                            "2,Ada,Dee,Ivo,3,3,,70,,ok\n"
                            "2,Dee,Ada,Jo,4,4,,70,,ok\n";

static bool hear(void *context, const char *bytes, size_t size) {
  Outcome *outcome = context;
  outcome->checksum = crc32_z(outcome->checksum, (const Bytef *)bytes, size);
  return true;
}

static void hear_string(Run *run, const char *string) { (void)hear(&run->outcome, string, strlen(string)); }

/* It stands for the producer's table. */
static const char FRAME[] = "frame";
static Producer producer;

static podium_input *open_input(const char *sheet) {
  if (sheet == FRAME) return producer_input(&producer);
  return strchr(sheet, '\n') ? podium_input_new_buffer("sheet", sheet, strlen(sheet))
                             : podium_input_new_file(sheet);
}

static bool open_table(void *context, const char *name, const char *file, podium_input **input) {
  (void)context, (void)name, (void)file;
  *input = open_input("name;club;bonus\nAda;North;1\nBen;North;\nÇy;South;0,5\nDee;South;2\nEd;East;0\n");
  return true;
}

static bool feed(podium_tally *tally, const char *sheet, podium_error *error) {
  static const char *const ROWS[][2] = {{"name", "score"}, {"Ada", "1"}, {"Ben", NULL}, {"Ada", "2.5"}};
  for (size_t i = 0; !sheet && i < COUNT_OF(ROWS); i++)
    if (!podium_tally_add_row(tally, ROWS[i], 2, error)) return false;
  return !sheet || podium_tally_read(tally, open_input(sheet), error);
}

static bool set_option(podium_tally *tally, Job job, podium_error *error) {
  return strcmp(job.option, "since") == 0 ? podium_tally_since(tally, open_input(job.value), error)
                                          : podium_tally_set(tally, job.option, job.value, error);
}

static bool rank(Run *run) {
  Job job = run->job;
  podium_error *error = run->error;
  run->rules = podium_rules_new(error);
  if (!run->rules || !podium_rules_add(run->rules, "rules", job.rules, strlen(job.rules), error) ||
      !podium_rules_compile(run->rules, error))
    return false;
  podium_tally *tally = podium_tally_new(run->rules, error);
  if (tally) podium_tally_on_table(tally, open_table, NULL);
  bool ok = tally && podium_tally_set(tally, "threads", "1", error) &&
            (!job.option || set_option(tally, job, error)) && feed(tally, job.sheet, error);
  run->standings = ok ? podium_tally_finish(tally, error) : NULL;
  podium_tally_free(tally);
  return run->standings;
}

static void release(Run *run) {
  podium_standings_free(run->standings);
  podium_rules_free(run->rules);
  run->standings = NULL;
  run->rules = NULL;
}

static bool write_out(Run *run) {
  if (strcmp(run->what, "feedback") == 0)
    return podium_write_feedback_zip(run->standings, hear, &run->outcome, run->error);
  if (strcmp(run->what, "certificates") == 0)
    return podium_write_certificates(run->standings, true, hear, &run->outcome, run->error);
  podium_output *output = podium_output_new(run->format, hear, &run->outcome, run->error);
  bool ok = output && podium_output_set(output, "why", "yes", run->error);
  if (ok && strcmp(run->what, "explanation") == 0)
    ok = podium_write_explanation(run->standings, "Ada", NULL, output, run->error);
  else if (ok && strcmp(run->what, "audit") == 0)
    ok = podium_write_audit(run->standings, output, NULL, run->error);
  else if (ok)
    ok = podium_write_standings(run->standings, output, run->error);
  podium_output_free(output);
  return ok;
}

static bool walk(Run *run) {
  for (size_t column = 0; column < podium_standings_column_count(run->standings); column++) {
    char *cell = podium_standings_cell(run->standings, 0, column, PODIUM_EXACT, run->error);
    if (!cell) return false;
    hear_string(run, cell);
    free(cell);
  }
  return true;
}

/* JSON has the exact values, the reasons and the warnings. The writers have a test of their own. */
static bool rank_and_write(Run *run) {
  run->what = "standings";
  run->format = "json";
  bool ok = rank(run);
  long planned = failing;
  long counted = allocations;
  failing = 0;
  ok = ok && write_out(run);
  failing = planned;
  allocations = counted;
  ok = ok && walk(run);
  release(run);
  return ok;
}

typedef bool Work(Run *run);

static Outcome attempt(Work *work, Run *run, long which) {
  run->outcome = (Outcome){0};
  allocations = 0;
  failing = which;
  bool ok = work(run);
  failing = 0;
  if (!ok) run->outcome.status = podium_error_status(run->error);
  if (!ok) hear_string(run, podium_error_message(run->error));
  return run->outcome;
}

static void fail_each(Work *work, Run *run) {
  if (!run->job.option || strcmp(run->job.option, "threads") != 0) skip_under_thread_sanitizer();
  Outcome right = attempt(work, run, 0);
  if (right.status != run->job.status) fail_msg("%s\n%s", run->job.rules, podium_error_message(run->error));
  long refusals = 0;
  for (long which = 1, count = allocations; which <= count; which++) {
    Outcome got = attempt(work, run, which);
    refusals += got.status == PODIUM_SYSTEM_ERROR;
    if (got.status == PODIUM_SYSTEM_ERROR || (got.status == right.status && got.checksum == right.checksum))
      continue;
    fail_msg("without allocation %ld, the %s as %s are wrong, with status %d, for\n%s\n%.60s\n%s", which,
             run->what, run->format, got.status, run->job.rules, run->job.sheet ? run->job.sheet : "rows",
             got.status == PODIUM_OK ? "" : podium_error_message(run->error));
  }
  assert_true(refusals > 0);
}

static void fail_each_in_jobs(const Job *jobs, size_t count) {
  Run run = {.error = podium_error_new()};
  for (size_t i = 0; i < count; i++) {
    run.job = jobs[i];
    fail_each(rank_and_write, &run);
  }
  podium_error_free(run.error);
}

/* ---- The jobs ---- */

static const char *const RULES[] = {
    "allow blank-term, time-units, mixed-percent\ntitle 'T'\ncontest week\nentry name\njudge judge\ncheck 0 "
    "<= a <= "
    "5\ntreat 'DNF' as 0 in note\n"
    "rank by sum(a + b * 2) as 'total'\nthen lowest mean(time)\nshow count(), max(a..c) / 3, last(note)\n",

    "contest week\nentry name per row\njudge judge\nwhere not (a = 0 or note in ('DNF', 'x'))\n"
    "rank by round(a / 3, 2) ^ 2\nthen alphabetical note\nshow c, date(day)\nalphabet 'sv'\ntop 3\n",

    "allow too-few-to-trim, mixed-percent, similar-keys\nentry name\nrank by sum(trim(a..c, 1)) * 0\nthen "
    "countback(a by "
    "day)\nthen "
    "median(b)\n"
    "show nth(2, largest(a, 2)), count(distinct(a)), lot('x')\n",

    "allow unequal-counts, time-units\nentry name\nlet best = min(time where a > 0) per judge\nlet n = "
    "count(time > best) per judge\n"
    "exclude if max(a) = 3 as 'late'\nrank by sum(n) + sum(1 / a)\nthen lowest sum(time)\nties average\n",

    "allow mixed-percent, self-match\ncontest week\nentry team = name vs rival\nlet f = a vs b\nlet points = "
    "sum(if(f > (b vs a), 3, 0))\n"
    "rank by count()\nthen among tied repeat points, sum(f)\n",

    "entry name\njudge judge\nlet t = sum(a)\nrank by mean(calibrate(a))\nthen mean(zscore(a))\n"
    "show t / overall(max(t)), sum(overall(sum(a) per rival = name)), sum(place(time per judge))\n",

    "entry name\nonce per judge, a\nlet m = median(a) per judge\nrank by sum(m) / overall(max(a))\n",

    "entry name\nroster r = 'f' on name\nlookup o = 'f' on rival = name\nrank by sum(a * o.bonus)\n"
    "show r.club\n",

    "entry name\nroster r = 'f' on name\nonce per judge keep last\nrank by default(least(sum(a), 4), 0)\n",

    "contest week\nentry name\nlookup o = 'f' on name\nrank by sum(a)\none prize each\n"
    "prize 'Best' pays 50%, 25% of 1000\nprize 'Club' top 50% where not won('Best') per o.club\n"
    "prize 'Fund' spending count() up to 3 skipping by max(a) then min(row)\nprize 'None' all where sum(a) > "
    "99\n"
    "show place(), place(per o.club), paid()\n",

    "entry name\nlet m = max(a) per judge\nrank by lowest sum(place(m then count() per judge, 'dense'))\n"
    "then place(countback(a) then lowest min(row), 'last')\ndisplay join(name, '!')\ndecimals 2\n"
    "show mean(a) per judge\nshow count() as 'n'\nhide 'n'\ncomments note\n",

    "allow time-units\nentry name\njudge who = file()\nstack a, c as column, mark\nsplit day on '-'\n"
    "once per column keep last by day\nrank by sum(mark)\nshow last(column), first(sheet())\n",

    "entry name\nrank by sum(sqrt(a)) + max(ln(1 + a)) ^ 1.5\nthen stdev(a)\n"
    "show product(exp(a)), sum(mod(part(time, 1), 7)), last(match(note, '(o|N).')), count(contains(note, "
    "'ok'))\n"
    "show last(week(day)), max(age(date('2000-03-02'), date(day))), overall(max(a) in all contests)\n",

    "contest week\nentry name\njudge judge\nunranked last\nexclude if name = 'Ben'\nrank by schulze(a, 2)\n"
    "then copeland(lowest a)\n",

    "entry name\njudge voter = mod(row, 5)\nrank by runoff(lowest a)\nthen alphabetical name\n",

    "entry side = name vs rival\nlet r = (a / 5) vs (1 - a / 5)\nrank by elo(r by week, 32)\n"
    "then bradley_terry(r)\n",
};

/* Each stops at a different check, and so passes through those before it. */
static void test_the_doubts(void **state) {
  (void)state;
  static const Job JOBS[] = {
      {"rank by x", "name,x\nA,5\nB,7\nTotal,12\nAverage,5\n", .status = PODIUM_BAD_DATA},
      {"rank by sum(x)", "name,round,x\nSum,1,5\nB,1,7\nSum,2,1\nB,2,1\nAll,,14\n",
       .status = PODIUM_BAD_DATA},
      {"rank by x", "judge,team,x\nA,B,5\n", .status = PODIUM_BAD_REQUEST},
      {"exclude if x = 1\nrank by x", "name,x\nA,5%\nB,7\n", .status = PODIUM_BAD_DATA},
      {"where dq != 'yes'\nrank by x", "name,x,dq\nA,5,Y\n", .status = PODIUM_BAD_DATA},
      {"rank by lowest x", "name,x\nA,3:05\nB,3:00:01\n", .status = PODIUM_BAD_DATA},
      {"rank by lowest elapsed(x)", "name,x\nA,+0:05\nB,3:00:01\n", .status = PODIUM_OK},
      {"rank by lowest y - x", "name,x,y\nA,3:05,3:00\n", .status = PODIUM_BAD_DATA},
      {"rank by sum(x - y)", "name,x,y\nA,3,\n", .status = PODIUM_BAD_DATA},
      {"rank by lowest sum(x)", "name,x\nA,3\nB,2\nB,2\n", .status = PODIUM_BAD_DATA},
      {"rank by sum(trim(x, 1))", "name,x\nA,3\n", .status = PODIUM_BAD_DATA},
      {"rank by x", "bib,x\n07,3\n7,2\n", .status = PODIUM_BAD_DATA},
      {"lookup o = 'f' on name\nrank by x\nshow o.club", "name,x\nA-da,3\n", .status = PODIUM_BAD_DATA},
      {"entry t = h vs a\nrank by sum(if(r = 'off', 1, x vs y))", "h,a,x,y,r\nA,B,,,off\n",
       .status = PODIUM_BAD_DATA},
  };
  arenas_fail = true;
  fail_each_in_jobs(JOBS, COUNT_OF(JOBS));
}

static void test_the_engine(void **state) {
  (void)state;
  arenas_fail = true;
  for (size_t i = 0; i < COUNT_OF(RULES); i++)
    fail_each_in_jobs(&(Job){.rules = RULES[i], .sheet = SHEET}, 1);
  const Job keeping[] = {{RULES[0], SHEET, "explain", "Ada", PODIUM_OK},
                         {RULES[1], SHEET, "explain", "Ada", PODIUM_OK},
                         {RULES[0], SHEET, "report", "yes", PODIUM_OK},
                         {RULES[2], SHEET, "audit", "yes", PODIUM_OK}};
  fail_each_in_jobs(keeping, COUNT_OF(keeping));
  for (size_t i = 2; i < COUNT_OF(RULES); i++)
    fail_each_in_jobs(&(Job){RULES[i], SHEET, "explain", "Ada", PODIUM_OK}, 1);
}

static void test_what_is_handed_out(void **state) {
  (void)state;
  arenas_fail = true;
  static const char *const CONTESTS[] = {
      "entry name\njudge judge\ntreat 'DNF' as 'late' in note\nlookup o = 'f' on name\nlet m = max(a) per "
      "judge\n"
      "rank by sum(m) + default(o.bonus, 0)\nshow o.club\nprize 'Cup' pays 2, 1\ncomments note\n",
      "contest week\nentry name\nallow too-few-to-trim\nrank by mean(trim(a, 1)) / 3\n"};
  Run run = {.error = podium_error_new(), .format = "html"};
  for (size_t i = 0; i < COUNT_OF(CONTESTS); i++) {
    run.job = (Job){CONTESTS[i], SHEET, "feedback", "yes", PODIUM_OK};
    if (!rank(&run)) fail_msg("%s", podium_error_message(run.error));
    for (size_t k = 0; k < 3; k++) {
      run.what = (const char *[]){"feedback", "certificates", "standings"}[k];
      fail_each(write_out, &run);
    }
    release(&run);
  }
  podium_error_free(run.error);
}

static void test_long_sums(void **state) {
  (void)state;
  static const char FRACTIONS[] =
      "name,x\nA,7\nA,1000000000000000003\nA,1000000000000000009\nB,1000000000000000031\n"
      "A,1000000000000000079\nB,1000000000000000177\nA,1000000000000000183\n"
      "A,1000000000000000201\nB,1000000000000000283\nB,3\n";
  static const Job JOBS[] = {
      {"let share = 1 / x / overall(mean(1 / x))\nrank by sum(share)\nthen max(share)\n"
       "show stdev(share), sum(1 / x) ^ 2 * sqrt(2), sum(x * x / 1000)",
       FRACTIONS, .status = PODIUM_OK}};
  arenas_fail = true;
  fail_each_in_jobs(JOBS, COUNT_OF(JOBS));
}

static void test_earlier_standings(void **state) {
  (void)state;
  arenas_fail = true;
  static const char WEEKLY[] = "contest week\nentry name\nrank by x";
  static const char TODAY[] = "week,name,x\n1,007,1\n1,Çy,2\n2,=Ada,3\n";
  static const Job JOBS[] = {
      {WEEKLY, TODAY, "since", "week,place,name\n0,1,7\n0,2.5,'=Ada\n0,,Who?\n", PODIUM_OK},
      {WEEKLY, TODAY, "since", "week,place,name\n1,1,Çy\n1,2,çy\n", PODIUM_BAD_DATA},
      {WEEKLY, TODAY, "since",
       "{\"contests\": [{\"contest\": {\"week\": \"1\"}, \"standings\": [\n"
       "{\"place\": 1, \"entry\": {\"name\": \"007\"}}]}]}",
       PODIUM_OK}};
  fail_each_in_jobs(JOBS, COUNT_OF(JOBS));
}

static void test_the_readers(void **state) {
  (void)state;
  static const char BY_SCORE[] = "allow mixed-percent\nentry name\nrank by sum(score)";
  static const char BY_MARK[] = "entry crew\nrank by sum(mark)\nshow min(time), first(entered)";
  const Job jobs[] = {
      {BY_SCORE, .sheet = NULL},
      {BY_SCORE, .sheet = "fuzz/corpus/delimited/semicolons"},
      {BY_SCORE, .sheet = "fuzz/corpus/delimited/tabs-utf16"},
      {BY_SCORE, "fuzz/corpus/delimited/windows", "encoding", "latin1", PODIUM_OK},
      {BY_SCORE, .sheet = "fuzz/corpus/delimited/gzip"},
      {BY_SCORE, .sheet = "fuzz/corpus/delimited/zstd"},
      {BY_SCORE, .sheet = "fuzz/corpus/json/array"},
      {BY_SCORE, .sheet = "fuzz/corpus/json/lines"},
      {"rank by B", "Ada,1\nBen\n", "no-header", "yes", PODIUM_OK},
      {BY_MARK, .sheet = "tests/data/regatta-libreoffice.xlsx"},
      {BY_MARK, "tests/data/regatta-libreoffice.ods", "sheet", "heats", PODIUM_OK},
      {podium_builtin_text("chocolate"), .sheet = "fuzz/corpus/layout/blocks"},
      {podium_builtin_text("olympic"), .sheet = "fuzz/corpus/layout/medals"},
  };
  arenas_fail = true;
  fail_each_in_jobs(jobs, COUNT_OF(jobs));
}

static void test_refusals(void **state) {
  (void)state;
  static const Job JOBS[] = {
      {"rank by summ(a)", SHEET, .status = PODIUM_BAD_REQUEST},
      {"rank by sum(tiem)", SHEET, .status = PODIUM_BAD_REQUEST},
      {"entry name", SHEET, .status = PODIUM_BAD_REQUEST},
      {"entry name\ncheck a < 5\nrank by sum(note) + sum(1 / a) + b", SHEET, .status = PODIUM_BAD_DATA},
      {"entry name\nonce\nroster r = 'f' on name\nrank by x", "name,x\nAda,1\nAda,2\nAdda,3\nBen,1,2\n",
       .status = PODIUM_BAD_DATA},
      {"entry name\nrank by sum(b)", SHEET, "strict", "yes", PODIUM_BAD_DATA},
      {"entry name\nrank by 1\nties refuse", SHEET, .status = PODIUM_TIE_REFUSED},
      {"entry name\nrank by 1\nprize 'P' exactly 1", SHEET, .status = PODIUM_TIE_REFUSED},
      {"entry name\nrank by 1\nprize 'P' spending 2 up to 3", SHEET, .status = PODIUM_TIE_REFUSED},
      {"entry name\nrank by runoff(x)", "name,x\nAda,1\nBen,1\n", .status = PODIUM_TIE_REFUSED},
      {"entry name\nrank by copeland(a)", SHEET, .status = PODIUM_BAD_DATA},
      {"entry name\nrank by sum(sqrt(c))", SHEET, .status = PODIUM_BAD_DATA},
      {"entry name\nrank by count(match(note, '('))", SHEET, .status = PODIUM_BAD_REQUEST},
      {"entry name\nrank by 1\nprize 'P' where won('Q')", SHEET, .status = PODIUM_BAD_REQUEST},
  };
  arenas_fail = true;
  fail_each_in_jobs(JOBS, COUNT_OF(JOBS));
}

static bool look_before_reading(Run *run) {
  static const char *const HEADINGS[] = {"name", "a"};
  static const char *const CELLS[] = {"Ada", "9"};
  podium_error *error = run->error;
  podium_rules *rules = run->rules = podium_rules_new(error);
  bool ok = rules && podium_rules_add(rules, "rules", run->job.rules, strlen(run->job.rules), error) &&
            podium_rules_compile(rules, error);
  podium_tally *tally = ok ? podium_tally_new(rules, error) : NULL;
  if (tally) podium_tally_on_table(tally, open_table, NULL);
  podium_preview *preview = tally ? podium_tally_preview(tally, open_input(run->job.sheet), 2, error) : NULL;
  for (size_t i = 0; preview && i < preview->row_count; i++) hear_string(run, preview->rows[i].cells[0]);
  ok = preview && podium_tally_check_row(tally, HEADINGS, CELLS, 2, error);
  podium_preview_free(preview);
  podium_tally_free(tally);
  release(run);
  return ok;
}

static void test_previews_and_checks(void **state) {
  (void)state;
  static const Job JOBS[] = {
      {"entry name\nroster r = 'f' on name\ncheck count() > 1\nrank by sum(a)", SHEET, .status = PODIUM_OK},
      {"entry name\ncheck a < 5\nrank by a", "tests/data/regatta-libreoffice.xlsx",
       .status = PODIUM_BAD_DATA},
      {"entry name\nwhere a < 5\nrank by a", "name,a\nAda,1,2\n", .status = PODIUM_OK},
  };
  arenas_fail = true;
  Run run = {.error = podium_error_new(), .what = "preview", .format = "data"};
  for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
    run.job = JOBS[i];
    fail_each(look_before_reading, &run);
  }
  podium_error_free(run.error);
}

typedef struct {
  char bytes[1 << 14];
  size_t size;
} Saved;

static bool keep_saved(void *context, const char *bytes, size_t size) {
  Saved *saved = context;
  assert_true(size <= sizeof saved->bytes - saved->size);
  memcpy(saved->bytes + saved->size, bytes, size);
  saved->size += size;
  return true;
}

static podium_tally *new_tally(const Run *run) {
  podium_tally *tally = podium_tally_new(run->rules, run->error);
  if (tally) podium_tally_on_table(tally, open_table, NULL);
  assert_true(!tally || podium_tally_set(tally, "threads", "1", NULL));
  return tally;
}

/* One tally reads and saves. The next merges that and saves it again, or its scores. The last finishes. */
static bool rank_in_steps(Run *run) {
  podium_error *error = run->error;
  podium_tally *tallies[3] = {0};
  Saved part = {.size = 0};
  Saved again = {.size = 0};
  bool ok = true;
  for (size_t i = 0; ok && i < COUNT_OF(tallies); i++) ok = (tallies[i] = new_tally(run)) != NULL;
  podium_plan *plan = ok ? podium_tally_plan(tallies[0], open_input(SHEET), error) : NULL;
  bool has_shards = plan && (plan->sharing == PODIUM_BY_ENTRY || plan->sharing == PODIUM_BY_CONTEST);
  ok = plan && podium_tally_set(tallies[0], "part", "1", error) &&
       (!has_shards || podium_tally_set(tallies[0], "shards", "1", error)) &&
       feed(tallies[0], SHEET, error) && podium_tally_save(tallies[0], 0, keep_saved, &part, error) &&
       podium_tally_merge(tallies[1], part.bytes, part.size, error) &&
       (has_shards ? podium_tally_save_scores(tallies[1], keep_saved, &again, error)
                   : podium_tally_save(tallies[1], 0, keep_saved, &again, error)) &&
       podium_tally_merge(tallies[2], again.bytes, again.size, error);
  run->standings = ok ? podium_tally_finish(tallies[2], error) : NULL;
  ok = run->standings && walk(run);
  podium_standings_free(run->standings);
  podium_plan_free(plan);
  for (size_t i = 0; i < COUNT_OF(tallies); i++) podium_tally_free(tallies[i]);
  return ok;
}

static void test_partial_tallies(void **state) {
  (void)state;
  static const size_t CHOSEN[] = {0, 1, 3, 4, 5, 6, 7, 8, 12, 13};
  arenas_fail = true;
  Run run = {.error = podium_error_new(), .what = "parts", .format = "cells"};
  for (size_t i = 0; i < COUNT_OF(CHOSEN); i++) {
    run.job = (Job){RULES[CHOSEN[i]], SHEET, .status = PODIUM_OK};
    run.rules = podium_rules_new(NULL);
    assert_true(podium_rules_add(run.rules, "rules", run.job.rules, strlen(run.job.rules), NULL) &&
                podium_rules_compile(run.rules, NULL));
    fail_each(rank_in_steps, &run);
    podium_rules_free(run.rules);
  }
  podium_error_free(run.error);
}

static void test_the_writers(void **state) {
  (void)state;
  static const char *const OUTPUTS[][2] = {
      {"standings", "csv"},     {"standings", "tsv"},     {"standings", "json"},     {"standings", "jsonl"},
      {"standings", "winners"}, {"standings", "table"},   {"standings", "markdown"}, {"standings", "html"},
      {"standings", "xlsx"},    {"explanation", "table"}, {"explanation", "json"},   {"audit", "table"},
      {"audit", "json"},        {"audit", "html"},
  };
  arenas_fail = true;
  Run run = {.error = podium_error_new()};
  for (size_t i = 0; i < COUNT_OF(RULES); i++) {
    run.job = (Job){RULES[i], SHEET, "audit", "yes", PODIUM_OK};
    assert_true(rank(&run));
    for (size_t k = 0; k < COUNT_OF(OUTPUTS); k++) {
      run.what = OUTPUTS[k][0];
      run.format = OUTPUTS[k][1];
      fail_each(write_out, &run);
    }
    release(&run);
  }
  podium_error_free(run.error);
}

/* Long remarks spread the rows over several chunks, so that each thread has a share to merge. */
static void test_several_threads(void **state) {
  (void)state;
  enum { ROWS = 150, REMARK = 4000 };
  static char sheet[ROWS * (REMARK + 64)] = "week,name,a,remark\n";
  for (size_t row = 0, size = strlen(sheet); row < ROWS; row++)
    size += (size_t)snprintf(sheet + size, sizeof sheet - size, "%zu,e%zu,%zu.5,x%0*d\n", row % 2, row % 7,
                             row, REMARK, 0);
  const Job jobs[] = {
      {"contest week\nentry name\nrank by sum(1 / a)\nthen median(a)\nshow first(a)", sheet, "threads", "3",
       PODIUM_OK},
      {"contest week\nentry name per row\nrank by a ^ 101\ntop 2", sheet, "threads", "3", PODIUM_OK},
      {"entry name\njudge week\nsplit a on '.'\nrank by schulze(a)\nthen sum(sqrt(a))", sheet, "threads", "3",
       PODIUM_OK},
      {"entry name\nrank by sum(score)", "tests/data/packed", "threads", "3", PODIUM_OK},
  };
  arenas_fail = false;
  fail_each_in_jobs(jobs, COUNT_OF(jobs));
}

/* The standings go out as Arrow, and are heard as they come in again. */
static bool rank_through_arrow(Run *run) {
  run->what = "standings";
  run->format = "Arrow";
  ArrowArrayStream stream;
  podium_tally *tally = rank(run) ? podium_tally_new(run->rules, run->error) : NULL;
  podium_preview *preview =
      tally && podium_standings_arrow(run->standings, true, &stream, run->error)
          ? podium_tally_preview(tally, podium_input_new_arrow("standings", &stream), 9, run->error)
          : NULL;
  for (size_t i = 0; preview && i < preview->row_count * preview->column_count; i++)
    hear_string(run, preview->rows[i / preview->column_count].cells[i % preview->column_count]);
  bool ok = preview;
  podium_preview_free(preview);
  podium_tally_free(tally);
  release(run);
  assert_true(producer_is_settled(&producer));
  return ok;
}

static void test_arrow(void **state) {
  (void)state;
  Arena arena = {0};
  Field *names =
      field_with_dictionary(FIELD(&arena, "name", "c", "0", "1", "0"), FIELD(&arena, "", "vu", "Ada", " Çy"));
  Field *table = table_of(&arena, names, FIELD(&arena, "a", "g", "0.1", NULL, "1e30"));
  field_add(table, field_add(field_new(&arena, "b", "+s", 0, 3),
                             FIELD(&arena, "c", "d:38,18", "1", "12500000000000000001", "0")));
  field_add(table, FIELD(&arena, "time", "tDm", "62350", "59000", "61000"));
  field_add(table, FIELD(&arena, "day", "tss:UTC", "1772323200", "1772323201", NULL));
  field_add(table, FIELD(&arena, "place", "i", "1", "2", "3"));
  field_add(table, FIELD(&arena, "tags", "?", "0", "0", "0"));
  const Job jobs[] = {
      {"entry name\nrank by sum(b.c)\nshow sum(a) / 3, min(time) / 7, max(date(day)), sum(place)", FRAME,
       .status = PODIUM_OK},
      {"entry name\nrank by sum(place(b.c))\nthen sum(a)", FRAME, .status = PODIUM_OK},
      {"entry name\nrank by sum(tags)", FRAME, .status = PODIUM_BAD_DATA},
      {"entry name\nrank by sum(a)", SHEET, "since", FRAME, PODIUM_BAD_DATA},
  };
  producer = (Producer){table, .most_rows = 2};
  Run run = {.error = podium_error_new()};
  for (size_t i = 0; i < 2 * COUNT_OF(jobs); i++) {
    arenas_fail = i % 2;
    run.job = jobs[i / 2];
    fail_each(rank_through_arrow, &run);
  }
  podium_error_free(run.error);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_partial_tallies),     cmocka_unit_test(test_the_engine),
      cmocka_unit_test(test_the_doubts),          cmocka_unit_test(test_the_readers),
      cmocka_unit_test(test_long_sums),           cmocka_unit_test(test_earlier_standings),
      cmocka_unit_test(test_what_is_handed_out),  cmocka_unit_test(test_refusals),
      cmocka_unit_test(test_the_writers),         cmocka_unit_test(test_several_threads),
      cmocka_unit_test(test_previews_and_checks), cmocka_unit_test(test_arrow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
