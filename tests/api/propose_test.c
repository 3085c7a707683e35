/* Rules that are proposed for a sheet, and the standings that they give. */
#include "run.h"

#include <stdio.h>

#define EXPORT(name) "tests/data/exports/" name ".csv"
#define WORKBOOK(name) "tests/data/exports/" name ".xlsx"
#define EXAMPLE(name) "examples/" name

/* The outcome is each place with its entry, or else the code of the stop. */
static const struct {
  const char *path, *kind, *outcome;
} SHEETS[] = {
    {EXPORT("google-panel"), "panel", "1 Otters, 2 Herons, 3 Voles"},
    {EXPORT("google-grid"), "panel", "1 Herons, 2 Otters, 3 Voles"},
    {EXPORT("google-column-each"), "panel", "1 Bread, 2 Cheese, 3 Jam"},
    {EXPORT("google-vote"), "ballot", "1 Birch, 2 Alder, 2 Cedar"},
    {EXPORT("google-ticks"), "ballot", "1 Pool, 2 Park, 3 Library"},
    {EXPORT("google-ranked-grid"), "ballot", "1 Pool, 2 Park, 3 Library"},
    {EXPORT("google-choices"), "ballot", "1 Pool, 2 Park, 3 Library"},
    {EXPORT("google-quiz"), "totals", "1 Bo, 2 Ada, 3 Cy"},
    {EXPORT("microsoft-panel"), "panel", "1 102, 2 101, 3 103"},
    {EXPORT("microsoft-anonymous"), "ballot", "1 Otters, 2 Herons"},
    {EXPORT("microsoft-ranking"), "ballot", "1 Pool, 2 Park, 3 Library"},
    {EXPORT("surveymonkey-panel"), "panel", "1 Herons, 2 Otters"},
    {EXPORT("surveymonkey-ticks"), "ballot", "1 Pool, 2 Park, 3 Library"},
    {EXPORT("timing-chip"), "race", "1 87, 2 214, 3 150, 4 33,  12,  61"},
    {EXPORT("timing-stages"), "race", "1 Ada, 2 Bo"},
    {EXPORT("timing-start-finish"), "race", "1 2, 2 1,  3"},
    {EXPORT("timing-laps"), "formula", "1 7, 2 4, 3 9"},
    {EXPORT("league-by-hand"), "league", "1 Brookside, 2 Ashford, 3 Dunmore, 4 Cliffton"},
    {EXPORT("league-two-columns"), "league", "1 Brookside, 2 Ashford, 3 Dunmore, 4 Cliffton"},
    {EXPORT("column-each-judge"), "panel", "1 Otters, 2 Herons, 1 Newts, 2 Voles"},
    {EXPORT("pitches"), "panel", "1 Otters, 2 Herons"},
    {EXPORT("cook-off"), "panel", "1 2, 2 1"},
    {EXPORT("talent-show"), "panel", "1 Otters, 2 Herons"},
    {EXPORT("league-table"), "totals", "1 Brookside, 2 Ashford, 3 Cliffton"},
    {EXPORT("long-jump"), "totals", "1 Ada, 2 Bo"},
    {EXPORT("quiz-night"), "totals", "1 Herons, 2 Otters, 3 Voles"},
    {EXPORT("golf"), "totals", "1 Bo, 2 Ada, 3 Cy"},
    {EXPORT("google-test-and-skip"), "panel", "1 Herons, 2 Voles, 3 Otters"},
    {EXPORT("quiz-nearest"), "totals", "1 Herons, 1 Otters, 3 Voles"},
    {EXPORT("quiz-across"), "totals", "1 Herons, 2 Otters, 3 Voles"},
    {WORKBOOK("tab-each-judge"), "panel", "1 Herons, 2 Otters, 3 Voles"},
    {WORKBOOK("tab-each-round"), "totals", "1 Otters, 2 Herons"},
    {WORKBOOK("tab-each-phase"), "formula", "no-criterion"},
    {EXAMPLE("ballot.csv"), "ballot", "1 Bram, 2 Asha, 3 Cleo, 4 Dov"},
    {EXAMPLE("football.csv"), "league", "1 Brookside, 2 Ashford, 3 Elm Park, 4 Cliffton, 5 Dunmore"},
    {EXAMPLE("models.jsonl"), "league", "1 lynx-13b, 1 otter-70b, 3 heron-7b, 4 wren-3b"},
    {EXAMPLE("hackathon.csv"), "panel",
     "1 Tide Table, 2 Pill Pal, 3 Leaf Counter, 4 Night Nurse, 5 Heat Map"},
    {EXAMPLE("sailing.csv"), "totals", "not-a-number"},
    {EXAMPLE("motor-racing.csv"), "totals", "not-a-number"},
    {EXAMPLE("decathlon.csv"), "formula", "no-criterion"},
    {EXAMPLE("diving.csv"), "formula", "no-criterion"},
    {EXAMPLE("programming.csv"), "formula", "no-criterion"},
};

static const char *const KINDS[] = {"panel", "league", "race", "ballot", "totals", "formula"};

static podium_proposal *propose_for(Run *run, podium_input *input, const char *kind) {
  podium_proposal *proposal = podium_tally_propose(run->tally, input, kind, run->error);
  assert_worked(run, proposal != NULL);
  return proposal;
}

static size_t column_with(const podium_standings *standings, podium_role role) {
  size_t column = 0;
  while (podium_standings_role(standings, column) != role) column++;
  return column;
}

/* The text is the caller's to free. */
static char *outcome_of(const char *rules, podium_input *input) {
  void *state = NULL;
  if (run_new(&state) != 0) abort();
  Run *run = start(&state, rules);
  char *outcome = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&outcome, &size);
  if (!podium_tally_read(run->tally, input, run->error) || !try_finish(run))
    fputs(podium_error_diagnostic(run->error, 0)->code, out);
  for (size_t row = 0; run->standings && row < podium_standings_row_count(run->standings); row++) {
    const podium_standings *standings = run->standings;
    char *place = podium_standings_cell(standings, row, column_with(standings, PODIUM_ROLE_PLACE),
                                        PODIUM_PRINTED, NULL);
    char *name = podium_standings_cell(standings, row, column_with(standings, PODIUM_ROLE_ENTRY),
                                       PODIUM_PRINTED, NULL);
    fprintf(out, "%s%s %s", row > 0 ? ", " : "", place, name);
    free(place);
    free(name);
  }
  assert_int_equal(fclose(out), 0);
  (void)run_free(&state);
  return outcome;
}

static void assert_outcome(Run *run, const char *sheet, const char *kind, const char *expected) {
  podium_proposal *proposal = propose_for(run, input_of(sheet), kind);
  char *outcome = outcome_of(proposal->rules, input_of(sheet));
  if (strcmp(outcome, expected) != 0)
    fail_msg("%s, and not %s, from:\n%s", outcome, expected, proposal->rules);
  free(outcome);
  podium_proposal_free(proposal);
}

static void each_sheet_gets_its_kind_and_its_standings(void **state) {
  Run *run = start(state, "");
  for (size_t i = 0; i < sizeof SHEETS / sizeof *SHEETS; i++) {
    podium_proposal *proposal = propose_for(run, podium_input_new_file(SHEETS[i].path), NULL);
    char *outcome = outcome_of(proposal->rules, podium_input_new_file(SHEETS[i].path));
    if (strcmp(proposal->kind, SHEETS[i].kind) != 0 || strcmp(outcome, SHEETS[i].outcome) != 0)
      fail_msg("%s: %s, %s, from:\n%s", SHEETS[i].path, proposal->kind, outcome, proposal->rules);
    free(outcome);
    podium_proposal_free(proposal);
  }
}

static void any_kind_gives_rules_that_fit_the_sheet(void **state) {
  Run *run = start(state, "");
  for (size_t i = 0; i < sizeof SHEETS / sizeof *SHEETS; i++)
    for (size_t k = 0; k < sizeof KINDS / sizeof *KINDS; k++) {
      podium_proposal *proposal = propose_for(run, podium_input_new_file(SHEETS[i].path), KINDS[k]);
      char *outcome = outcome_of(proposal->rules, podium_input_new_file(SHEETS[i].path));
      bool is_kind = strcmp(proposal->kind, KINDS[k]) == 0 || strcmp(proposal->kind, "formula") == 0;
      if (!is_kind || strcmp(outcome, "bad-rules") == 0 || strcmp(outcome, "unknown-column") == 0)
        fail_msg("%s as %s: %s, from:\n%s", SHEETS[i].path, KINDS[k], outcome, proposal->rules);
      free(outcome);
      podium_proposal_free(proposal);
    }
}

static void the_kind_that_is_given_decides(void **state) {
  Run *run = start(state, "");
  const char *sheet = "team,result\nAsh,7\nElm,5\nAsh,6\nElm,4\nElm,4\nElm,4\n";
  assert_outcome(run, sheet, "totals", "1 Elm, 2 Ash");
  assert_outcome(run, sheet, "panel", "1 Ash, 2 Elm");
  assert_outcome(run, sheet, "ballot", "1 Elm, 2 Ash");
  assert_outcome(run, "team,result\nAsh,7\nElm,5\n", "race", "1 Elm, 2 Ash");
  assert_outcome(run, sheet, "league", "no-criterion");
  assert_failed(run, podium_tally_propose(run->tally, input_of(sheet), "derby", run->error),
                PODIUM_BAD_REQUEST, "bad-request");
}

static void what_is_the_organisers_to_say_stops(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "home,away,score\nAsh,Elm,2-1\nElm,Oak,1-1\nOak,Ash,walkover\n", NULL,
                 "row-fails-check");
  assert_outcome(run, "team,judge,score\nAsh,Ivo,7\nElm,Ivo,5\nAsh,Ivo,2\n", NULL, "second-row");
  assert_outcome(run, "team,idea,build\nAsh,7,8\nElm,5,see me\nOak,6,6\n", NULL, "not-a-number");
}

static void numbers_that_are_no_marks_are_not_added(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Team,Players,Paid,Round 1,Round 2\nAsh,8,16,5,5\nElm,2,4,6,6\n", NULL, "1 Elm, 2 Ash");
  const char *runs = "Startnr.;Name;Lauf 1;Lauf 2;Strafsekunden\n1;Ada;50,5;51,5;5\n9;Bo;52,5;52,5;0\n";
  assert_outcome(run, runs, "race", "1 9, 2 1");
  const char *unclear[] = {
      runs,
      "Team,Dogs,Round 1,Round 2\nAsh,8,5,5\nElm,2,6,6\n",
      "Team,Round 1,Round 2,Joker\nAsh,8,5,1\nElm,2,6,2\n",
      "Player,Handicap,Gross\nAda,18,89\nBo,5,79\n",
      "Name,Won,Lost,Margin\nAda,9,2,7\nBo,7,4,3\nCy,8,3,5\n",
      "Slot,Name,Taste,Looks\n7,Ada,5,6\n3,Bo,7,7\n",
      "Name,Height,Style\nAda,180,6\nBo,165,9\n",
  };
  for (size_t i = 0; i < sizeof unclear / sizeof *unclear; i++)
    assert_outcome(run, unclear[i], NULL, "no-criterion");
}

static void a_heading_may_show_that_a_column_is_unlike_the_marks(void **state) {
  Run *run = start(state, "");
  const char *unclear[] = {
      "Judge,Team,Idea,How many demos have you seen?\nIvo,Ash,5,1\nIvo,Elm,4,3\nJo,Ash,5,1\nJo,Elm,4,4\n",
      "Judge,Team,Idea,Running order\nIvo,Ash,5,1\nIvo,Elm,4,3\nJo,Ash,5,1\nJo,Elm,4,3\n",
      "Judge,Team,Idea,Minutes used\nIvo,Ash,5,3\nIvo,Elm,4,7\nJo,Ash,5,3\nJo,Elm,4,7\n",
      "Name,Weight (kg),Girth (cm)\nAda,60,110\nBo,55,140\n",
      "Name,Long jump,Ball throw\nAda,4.1,20\nBo,3.2,22\n",
  };
  for (size_t i = 0; i < sizeof unclear / sizeof *unclear; i++)
    assert_outcome(run, unclear[i], NULL, "no-criterion");
  assert_outcome(run, "Name,Weight (kg)\nAda,55\nBo,60\n", NULL, "1 Bo, 2 Ada");
}

static void it_asks_where_the_lowest_may_win(void **state) {
  Run *run = start(state, "");
  const char *unclear[] = {
      "Judge,Team,Idea,Your rank for it\nIvo,Ash,5,1\nIvo,Elm,5,2\nJo,Ash,4,1\nJo,Elm,4,2\n",
      "Name,Mistakes\nAda,2\nBo,9\n",
      "Name,Lane 1,Lane 2\nAda,2.91,2.95\nBo,3.21,3.18\n",
      "Name,Heat 1,Heat 2\nAda,2.91,2.95\nBo,3.21,3.18\n",
      "Name,Trial 1 (s),Trial 2 (s)\nAda,12.9,12.5\nBo,13.2,13.1\n",
      "Name,Faults,Time\nAda,0,61.5\nBo,4,58.2\n",
      "Name,Penalties,Time\nAda,0,1:01.5\nBo,4,0:58.2\n",
  };
  for (size_t i = 0; i < sizeof unclear / sizeof *unclear; i++)
    assert_outcome(run, unclear[i], NULL, "no-criterion");
  assert_outcome(run, "Name,Faults,Total time\nAda,0,1:01.5\nBo,4,1:02.2\n", NULL, "1 Ada, 2 Bo");
}

static void a_judges_marks_need_one_scale_or_their_own_in_each_heading(void **state) {
  Run *run = start(state, "");
  assert_outcome(run,
                 "Judge,Team,Idea,Build,Props\nIvo,Ash,5,5,2\nIvo,Elm,4,5,8\nJo,Ash,5,4,3\nJo,Elm,4,4,7\n",
                 NULL, "no-criterion");
  assert_outcome(run, "Judge,Team,Floor,Idea (1-10),Build (1-10)\nIvo,Ash,1,8,7\nIvo,Elm,6,6,7\n", NULL,
                 "no-criterion");
  assert_outcome(run, "Judge,Team,Idea /20,Build /5\nIvo,Ash,18,5\nIvo,Elm,12,4\nJo,Ash,17,3\nJo,Elm,14,4\n",
                 NULL, "1 Ash, 2 Elm");
}

static void a_fact_about_the_entry_or_the_judge_is_no_mark(void **state) {
  Run *run = start(state, "");
  assert_outcome(
      run,
      "Judge,Team,Idea,Props\nIvo,Ash,5,1\nIvo,Elm,4,4\nJo,Ash,4,1\nJo,Elm,3,4\nMo,Ash,5,1\nMo,Elm,2,4\n",
      NULL, "no-criterion");
  assert_outcome(
      run,
      "Judge,Team,Idea,Visits\nIvo,Ash,5,1\nIvo,Elm,4,1\nIvo,Oak,2,1\nJo,Ash,4,4\nJo,Elm,3,4\nJo,Oak,1,4\n",
      NULL, "no-criterion");
}

static void the_highest_wins_only_on_a_sign_of_it(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Name,Round 1,Round 2\nAda,71,69\nBo,83,77\n", NULL, "no-criterion");
  assert_outcome(run, "Name,Trial 1,Trial 2\nAda,9.4,9.1\nBo,10.2,10.6\n", NULL, "no-criterion");
  assert_outcome(run, "Name,Gap to target\nAda,2\nBo,40\n", NULL, "no-criterion");
  assert_outcome(run, "Name,Round 1,Round 2\nAda,14,15.5\nBo,18,17\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,Round 1,Round 2\nAda,30,45\nBo,80,65\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,Trial 1,Trial 2\nAda,9.4,X\nBo,10.2,10.6\n", NULL, "1 Bo, 2 Ada");
}

static void a_votes_other_questions_do_not_decide_it(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Voter,Which pie gets your vote?,Miles driven\nIvo,Plum,2\nJo,Plum,1\nMo,Fig,4\n", NULL,
                 "no-criterion");
  assert_outcome(run, "Voter,Our next captain,Which bus do you take?\nIvo,Ada,Red\nJo,Ada,Blue\nMo,Bo,Red\n",
                 NULL, "no-criterion");
}

static void the_best_try_counts_wherever_its_number_stands(void **state) {
  assert_outcome(start(state, ""), "Name,1st throw,2nd throw\nAda,20,21\nBo,12,24\n", NULL, "1 Bo, 2 Ada");
}

static void part_of_a_match_is_not_its_result(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Home,Away,HT,FT\nAsh,Elm,0-1,2-1\n", NULL, "1 Ash, 2 Elm");
  assert_outcome(run, "Home,Away,Half-time score,Full-time score\nAsh,Elm,0-1,2-1\n", NULL, "1 Ash, 2 Elm");
  assert_outcome(run, "Home,Away,HT home,HT away,FT home,FT away\nAsh,Elm,0,1,2,1\n", NULL, "1 Ash, 2 Elm");
  assert_outcome(run, "Home,Away,Set 1,Set 2,Set 3,Winner\nAsh,Elm,4-6,6-3,6-2,Ash\n", NULL, "1 Ash, 2 Elm");
  assert_outcome(run, "Home,Away,Set 1,Set 2,Set 3\nAsh,Elm,4-6,6-3,6-2\n", NULL, "no-criterion");
  assert_outcome(run, "Home,Away,Early,Late\nAsh,Elm,0-1,2-1\n", NULL, "no-criterion");
}

static void a_stock_answer_is_not_the_entry(void **state) {
  assert_outcome(
      start(state, ""),
      "Judge,Poster number,Merit,Should this poster win?,Verdict\n"
      "Ivo,11,4,It might,Accept\nIvo,12,5,It must,Reject\nJo,11,3,It must,Accept\nJo,12,5,It might,Accept\n",
      NULL, "1 12, 2 11");
}

static void rounds_are_known_by_their_cells(void **state) {
  assert_outcome(start(state, ""), "Quiz,Ash,Elm,Total\nRound 1,4,9,13\nRound 2,6,3,9\n", NULL,
                 "1 Elm, 2 Ash");
}

static void dates_are_rounds_so_a_missed_one_costs_its_points(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Name,12-Apr,10-May,14-Jun\nAda,20,,\nBo,15,14,16\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,April,May,June\nAda,20,,\nBo,15,14,16\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,12/04,10/05,2026-06-14\nAda,20,,\nBo,15,14,16\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,Ivo,May,Jo\nAda,20,,\nBo,15,14,16\n", NULL, "1 Ada, 2 Bo");
  assert_outcome(run, "Name,H'cap,April,May\nAda,18,9,5\nBo,5,14,16\n", NULL, "no-criterion");
  assert_outcome(run, "Name,Peg,April,May\nAda,18,9,5\nBo,5,14,16\n", NULL, "no-criterion");
}

static void the_sheets_own_total_shows_that_marks_add_up(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Name,Weir,Mill,Lock,Total\nAda,20,,,20\nBo,15,14,16,45\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Name,Ivo,Mo,Jo,Average\nAda,20,,,20\nBo,15,14,16,15\n", NULL, "1 Ada, 2 Bo");
}

static void a_column_with_no_heading_may_have_the_names_or_the_goals(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, ",Ada,Bo,Cy\nAda,X,0,\nBo,1,X,1\nCy,,0,X\n", NULL, "1 Bo, 2 Ada, 2 Cy");
  assert_outcome(run, ",Club,R1,R2\nAda,Ash,4,5\nBo,Ash,6,7\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, ",Name,R1,R2\n9,Ada,4,5\n1,Bo,6,7\n", NULL, "1 Bo, 2 Ada");
  assert_outcome(run, "Home,,,Away\nAsh,1,2,Elm\n", NULL, "1 Elm, 2 Ash");
  assert_outcome(run, "Home,Score,,,Away\nAsh,1,v,2,Elm\n", NULL, "1 Elm, 2 Ash");
}

static void each_events_first_three_are_no_ballot(void **state) {
  assert_outcome(start(state, ""), "Event,1st,2nd,3rd\nSprint,Ada,Bo,Cy\nHill,Ada,Cy,Bo\n", NULL,
                 "no-criterion");
}

static void a_rounds_place_is_neither_points_nor_a_vote(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "Name,R1 Pos,R1 Pts,R2 Pos,R2 Pts\nAda,1,5,2,4\nBo,9,0,8,0\n", NULL, "1 Ada, 2 Bo");
  assert_outcome(run, "Name,R1 Pos,R2 Pos\nAda,1,2\nBo,9,8\n", NULL, "no-criterion");
  assert_outcome(run, "Name,Jan,Feb\nAda,1st,2nd\nBo,2nd,1st\n", NULL, "no-criterion");
}

static void a_name_is_taken_out_of_its_quotes(void **state) {
  assert_outcome(start(state, ""), "Voter,\"Rate \"\"Dusk\"\"\",\"Rate \"\"Dawn\"\"\"\nIvo,4,7\nJo,6,8\n",
                 NULL, "1 Dawn, 2 Dusk");
}

static void every_tab_counts_where_the_rules_say_so(void **state) {
  Run *run = start(state, "read sheet \"*\"");
  podium_proposal *proposal = propose_for(run, podium_input_new_file(WORKBOOK("tab-each-round")), NULL);
  assert_string_equal(proposal->rules,
                      "read sheet \"*\"\nentry   Team\n\nrank by sum(Points) as \"total\"\n");
  podium_proposal_free(proposal);
}

static void a_sheet_may_be_one_judges_among_several(void **state) {
  podium_proposal *proposal =
      propose_for(start(state, "judge judge = sheet()"), input_of("team,score\nAsh,7\nElm,5\n"), NULL);
  assert_non_null(
      strstr(proposal->rules, "judge   judge = sheet()\nonce    per judge\n\nrank by mean(score)"));
  podium_proposal_free(proposal);
}

static void a_status_counts_once_it_is_filled_in(void **state) {
  podium_proposal *proposal =
      propose_for(start(state, ""), input_of("name,time,status\nAda,9:00,\nBo,9:30,\n"), NULL);
  char *outcome = outcome_of(proposal->rules, input_of("name,time,status\nAda,9:00,DSQ\nBo,9:30,\n"));
  assert_string_equal(outcome, "1 Bo,  Ada");
  free(outcome);
  podium_proposal_free(proposal);
}

static void any_heading_is_safe(void **state) {
  Run *run = start(state, "");
  assert_outcome(run, "\"te`am @ $\",by,\"a \"\"b\"\"\n# c\"\nAsh,3,2\nElm,3,4\n", NULL, "1 Elm, 2 Ash");
}

static void it_keeps_how_the_sheet_is_read_and_leaves_the_tally(void **state) {
  Run *run = start(
      state, "lookup t = \"t\" on team\nread decimal \".\" for t\nread decimal # why\n  \",\"\nrank by a");
  podium_proposal *proposal = propose_for(run, input_of("team;pts\nAsh;1.250\nElm;950\n"), NULL);
  assert_string_equal(proposal->rules,
                      "read decimal \",\"\nentry   team\nonce\n\nrank by sum(pts) as \"total\"\n");
  podium_proposal_free(proposal);
  set(run, "strict", "yes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_sheet_gets_its_kind_and_its_standings),
      TEST(any_kind_gives_rules_that_fit_the_sheet),
      TEST(the_kind_that_is_given_decides),
      TEST(what_is_the_organisers_to_say_stops),
      TEST(numbers_that_are_no_marks_are_not_added),
      TEST(a_heading_may_show_that_a_column_is_unlike_the_marks),
      TEST(it_asks_where_the_lowest_may_win),
      TEST(a_judges_marks_need_one_scale_or_their_own_in_each_heading),
      TEST(a_fact_about_the_entry_or_the_judge_is_no_mark),
      TEST(the_highest_wins_only_on_a_sign_of_it),
      TEST(a_votes_other_questions_do_not_decide_it),
      TEST(the_best_try_counts_wherever_its_number_stands),
      TEST(part_of_a_match_is_not_its_result),
      TEST(a_stock_answer_is_not_the_entry),
      TEST(rounds_are_known_by_their_cells),
      TEST(dates_are_rounds_so_a_missed_one_costs_its_points),
      TEST(the_sheets_own_total_shows_that_marks_add_up),
      TEST(a_column_with_no_heading_may_have_the_names_or_the_goals),
      TEST(each_events_first_three_are_no_ballot),
      TEST(a_rounds_place_is_neither_points_nor_a_vote),
      TEST(a_name_is_taken_out_of_its_quotes),
      TEST(every_tab_counts_where_the_rules_say_so),
      TEST(a_sheet_may_be_one_judges_among_several),
      TEST(a_status_counts_once_it_is_filled_in),
      TEST(any_heading_is_safe),
      TEST(it_keeps_how_the_sheet_is_read_and_leaves_the_tally),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
