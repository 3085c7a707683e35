/* What holds for every row of the function table. A function that is half added fails here. */
#include "functions/aggregate.h"
#include "property/running.h"

enum { ROWS = 5000, ENTRIES = 7 };

static void each_row_has_what_its_kind_needs(void **state) {
  (void)state;
  for (size_t i = 0; function_at(i); i++) {
    const Function *function = function_at(i);
    assert_ptr_equal(function_find(text_of(function->name)), function);
    assert_true(function->kind && function->result && function->printing);
    assert_true(function->fewest <= function->most);
    assert_true(function->most == 0 || (function->parameters[0].kind && function->parameters[0].name));
    assert_true(function->summary && function->example && strstr(function->example, function->name));
    int ways = !!function->kernel + !!function->operations + (function->planning != PLANNED_AS_CALL);
    if (ways != 1) fail_msg("%s must be worked out in just one way", function->name);
    const AggregateOperations *operations = function->operations;
    assert_true(!operations || (function->kind == FUNCTION_AGGREGATE && operations->update &&
                                operations->merge && operations->finish && operations->save));
  }
}

static void expect_named_in(const char *path, const char *before) {
  static char text[1 << 17];
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  (void)fclose(file);
  for (size_t i = 0; function_at(i); i++) {
    char sought[64];
    (void)snprintf(sought, sizeof sought, "%s%s(", before, function_at(i)->name);
    if (!strstr(text, sought)) fail_msg("%s lacks %s", path, sought);
  }
}

static void the_reference_names_each(void **state) {
  (void)state;
  expect_named_in("docs/rules.md", "`");
}

static bool collect(void *out, const char *bytes, size_t size) {
  buffer_add(out, (Text){bytes, size});
  return true;
}

static void print_standings(Job job, Buffer *out) {
  Run run = run_job(job);
  if (!run.standings) fail_msg("%s\n%s", job.rules, podium_error_message(run.error));
  podium_output *output = podium_output_new("csv", collect, out, NULL);
  assert_true(podium_write_standings(run.standings, output, NULL));
  podium_output_free(output);
  run_free(run);
}

static void print_sheet(Buffer *out) {
  Chance chance = {1};
  buffer_add_string(out, "name,rival,judge,race,day,position,score,time,points,guess,bonus,total,finish\n");
  for (size_t row = 0; row < ROWS; row++) {
    buffer_format(out, "n%zu,n%zu,j%zu,r%zu,2026-03-%02zu", row % ENTRIES,
                  (row + 1 + row / ENTRIES % 3) % ENTRIES, row % 5, row % 3, 1 + below(&chance, 28));
    buffer_format(out, ",%zu", 1 + (row % ENTRIES + row % 5 / 3) % ENTRIES);
    for (int column = 0; column < 7; column++) buffer_format(out, ",%zu", 1 + below(&chance, 9));
    buffer_add_byte(out, '\n');
  }
}

/* Whether the example has a value for each row, so that an aggregate must stand round it. */
static bool is_of_rows(const Function *function) {
  return function->kind != FUNCTION_AGGREGATE && !function_has(function, FUNCTION_OF_ENTRY) &&
         !function_has(function, FUNCTION_COUNTS_BALLOTS) &&
         !text_starts_with(text_of(function->example), "sum(") &&
         !text_starts_with(text_of(function->example), "mean(");
}

static void print_rules(Buffer *out, const Function *function) {
  const char *example = function->example;
  if (function_has(function, FUNCTION_RATES)) {
    buffer_format(out,
                  "entry side = name vs rival\nlet result = (score > time) vs (time >= score)\nrank by %s",
                  example);
    return;
  }
  buffer_format(out,
                text_starts_with(text_of(example), "then ") ? "rank by count()\n%s"
                : function->planning == PLANNED_AS_AWARD
                    ? "rank by sum(score)\nshow %s\nprize \"A\" pays 2, 1"
                : is_of_rows(function) ? "rank by count()\nshow last(%s)"
                                       : "rank by %s",
                example);
  buffer_add_string(out, "\nentry name\njudge judge");
}

/* The sheet fills several batches, so a function that forgets anything between them gives itself away. */
static void each_example_gives_the_same_streamed_or_kept(void **state) {
  (void)state;
  Buffer sheet = {0};
  print_sheet(&sheet);
  for (size_t i = 0; function_at(i); i++) {
    const Function *function = function_at(i);
    Buffer rules = {0};
    Buffer outputs[2] = {{0}};
    print_rules(&rules, function);
    Job job = {buffer_string(&rules), buffer_string(&sheet), .workers = "3"};
    print_standings(job, &outputs[0]);
    job.keeps_rows = true;
    print_standings(job, &outputs[1]);
    expect_same(job, buffer_string(&outputs[0]), buffer_string(&outputs[1]));
    buffer_free(&rules);
    buffer_free(&outputs[0]);
    buffer_free(&outputs[1]);
  }
  buffer_free(&sheet);
}

static void programs_can_list_them(void **state) {
  (void)state;
  podium_function listed;
  size_t count = 0;
  for (; podium_function_at(count, &listed); count++)
    assert_string_equal(listed.name, function_at(count)->name);
  assert_null(function_at(count));
  assert_true(podium_function_at(0, &listed));
  assert_string_equal(listed.parameters[0], "condition");
  assert_null(listed.parameters[2]);
  assert_int_equal(listed.most, SIZE_MAX);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_row_has_what_its_kind_needs),
      cmocka_unit_test(the_reference_names_each),
      cmocka_unit_test(each_example_gives_the_same_streamed_or_kept),
      cmocka_unit_test(programs_can_list_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
