// What the questions read and write, held to the built command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesOf, type Form } from "../src/questions/form";
import { tieBreaksFor } from "../src/questions/tieBreaks";
import { readAnswers, writeAnswers, type Answers, type Changes } from "../src/rules/answers";
import * as changes from "../src/rules/changes";
import { COUNTINGS, marksOf, type Ballots, type Marks } from "../src/rules/criteria";
import { TAB_AS_JUDGE, TOPICS, writeStatement } from "../src/rules/forms";
import { changeKind } from "../src/rules/kinds";
import { splitStatements } from "../src/rules/statements";
import { exported, headingsOf, proposalFor, run, SHEETS, standings } from "./questions-command";

/** The sheet's proposal after each of these answers. */
function answered(sheet: string, ...steps: ((answers: Answers) => Changes)[]): string {
  const headings = headingsOf(sheet);
  const take = (rules: string, step: (typeof steps)[0]) =>
    writeAnswers(rules, headings, step(readAnswers(rules, headings)));
  return steps.reduce(take, proposalFor(sheet));
}

const method = (change: Partial<Marks>) => (answers: Answers) => ({
  method: [{ ...(answers.method.values[0] as Marks), ...change }],
});

test("every proposal reads back as answers that say the same", () => {
  const proposals = SHEETS.map((sheet) => ({ sheet, rules: proposalFor(sheet) })).filter(({ rules }) => rules);
  assert.ok(proposals.length > 30);
  for (const { sheet, rules } of proposals) {
    const headings = headingsOf(sheet);
    const answers = readAnswers(rules, headings);
    const written = TOPICS.flatMap((topic) =>
      answers[topic].values.map((value) => writeStatement(topic, value, headings)),
    );
    assert.deepEqual(
      written.sort(),
      splitStatements(rules)
        .map(({ text }) => text)
        .sort(),
      sheet,
    );
  }
});

test("the kind is read from the rules", () => {
  const kinds = {
    "google-panel": "panel",
    "league-by-hand": "league",
    "timing-chip": "race",
    "google-vote": "ballot",
    golf: "totals",
    "timing-laps": "formula",
  };
  for (const [name, kind] of Object.entries(kinds))
    assert.equal(changes.kindOf(readAnswers(proposalFor(exported(name)), [])), kind);
  assert.equal(changes.kindOf(readAnswers("let p = sum(a)\nrank by p", ["a"])), undefined);
});

test("every tie-break on offer runs, and reads back", () => {
  for (const name of [
    "google-panel",
    "google-grid",
    "league-by-hand",
    "timing-chip",
    "golf",
    "google-choices",
    "column-each-judge",
  ]) {
    const sheet = exported(name);
    const columns = headingsOf(sheet).filter((heading) => /1-10|Hole|Age|Ines/.test(heading));
    const form = {
      answers: readAnswers(proposalFor(sheet), headingsOf(sheet)),
      columns: choicesOf(columns.map((name) => ({ name, isNumeric: true, samples: [] }))),
    };
    const tieBreak = tieBreaksFor(form as Form).map((offer) => offer.tieBreak);
    assert.ok(tieBreak.length > 0);
    const rules = answered(sheet, () => ({ tieBreak, lot: ["seed"] }));
    assert.equal(run(sheet, rules).status, 0, rules + run(sheet, rules).stderr);
    assert.equal(readAnswers(rules, headingsOf(sheet)).tieBreak.values.length, tieBreak.length);
  }
});

test("weights and ways to combine give the right scores", () => {
  const sheet = exported("pitches");
  const terms = [
    { column: "Team", weight: "-0.5" },
    { column: "Market", weight: "2" },
    { column: "Product", weight: "1" },
  ];
  assert.equal(standings(sheet, answered(sheet, method({ terms })), "Startup", "score"), "Herons 20.25, Otters 14.25");
  assert.equal(standings(sheet, answered(sheet, method({ combine: "sum" })), "score"), "42, 36");
  assert.equal(standings(sheet, answered(sheet, method({ combine: "median", isLowest: true })), "score"), "18, 21");
  assert.equal(standings(sheet, answered(sheet, method({ combine: "calibrated" })), "score"), "21, 18");
  assert.equal(
    standings(sheet, answered(sheet, method({ combine: "trimmed", isPooled: true })), "score"),
    "6.75, 6.25",
  );
  const golf = exported("golf");
  assert.equal(
    standings(golf, answered(golf, method({ combine: "smallest", count: 2 })), "Player", "total"),
    "Bo 6, Ada 7, Cy 9",
  );
});

test("the best single result follows the columns that count", () => {
  const sheet = exported("pitches");
  const best = (answers: Answers) => ({
    tieBreak: [{ ...(answers.method.values[0] as Marks), combine: "max" as const, label: "best" }],
  });
  const rules = answered(sheet, best, (answers) => changes.changeMarks(answers, marksOf("Team", "mean", true)));
  assert.equal(standings(sheet, rules, "Startup", "score", "best"), "Herons 3.5 3, Otters 8.5 8");
});

test("a league's points and its head to head change together", () => {
  const sheet = exported("league-by-hand");
  const points = { type: "points", win: "3", draw: "1", loss: "0" } as const;
  const rules = answered(
    sheet,
    () => ({ tieBreak: [{ ...points, isAmongTied: true }] }),
    (answers) => changes.changePoints(answers, { ...points, win: "2" }),
  );
  assert.equal(rules.match(/conceded, 2,/g)?.length, 2);
  assert.equal(
    standings(sheet, rules, "place", "team", "points"),
    "1 Ashford 2, 2 Brookside 2, 3 Cliffton 1, 3 Dunmore 1",
  );
});

test("every way to write a result reads back", () => {
  const sides = { home: "`Home side`", away: "Away" };
  for (const form of ["two", "pair", "share", "winner", "heading", "first"] as const) {
    const columns = form === "two" ? ["a", "b"] : form === "first" ? [] : ["a"];
    const rules = writeAnswers("", [], changes.changeMatches(readAnswers("", []), sides, { form, columns }));
    const { scored, conceded } = readAnswers(rules, []);
    assert.deepEqual([scored.values[0]?.form, scored.values[0]?.columns], [form, columns]);
    assert.deepEqual(conceded.values, scored.values);
  }
});

test("ballots are counted in each way", () => {
  const sheet = exported("microsoft-ranking");
  const winners = COUNTINGS.map((counting) => {
    const rules = answered(sheet, (answers) =>
      changes.changeCounting(answers, { ...(answers.method.values[0] as Ballots), counting }),
    );
    return standings(sheet, rules, "place", "entry");
  });
  const byPairs = "1 Pool, 2 Park, 3 Library";
  assert.deepEqual(winners, [byPairs, byPairs, byPairs, "1 Park, 1 Pool, 3 Library"]);
});

test("prizes take their categories from a list, and go when it does", () => {
  const sheet = "../examples/hackathon.csv";
  const list = {
    name: "entries",
    file: "../examples/hackathon-teams.csv",
    isRoster: true,
    ourKey: "Team",
    theirKey: "team",
  };
  const prize = [
    { name: 'The "big" one', count: 1, amounts: ["1000"] },
    {
      name: "Slowest build",
      count: 1,
      amounts: [],
      by: marksOf("`Build (1-10)`", "mean", true),
      only: { column: "entries.track", value: "Climate" },
    },
  ];
  const steps = [
    () => ({ list: [list], prize, onePrize: [true as const] }),
    (answers: Answers) => changes.changeCategoryPrize(answers, "entries.track"),
  ];
  assert.equal(
    standings(sheet, answered(sheet, ...steps), "prize", "amount"),
    'The "big" one 1000, First: Health -, First: Climate -, - -, Slowest build -',
  );
  const without = answered(sheet, ...steps, (answers) => changes.removeList(answers, answers.list.values[0] ?? list));
  assert.equal(standings(sheet, without, "amount"), "1000, -, -, -, -");
  assert.doesNotMatch(without, /entries/);
});

test("another kind keeps the title, the prizes and what is hand-written", () => {
  const mine = 'title   "Cup"\n# Mine.\nwhere   a > 0\nshow    max(a)  # peak\nprize   "Gold" pays 5\n';
  const rules = mine + proposalFor(exported("google-panel")).replace(/^prize.*\n/gm, "");
  const league = proposalFor(exported("league-by-hand"));
  const changed = writeAnswers(
    rules,
    [],
    changeKind(
      readAnswers(rules, []),
      readAnswers(proposalFor(exported("google-panel")), []),
      readAnswers(league, []),
      "league",
    ),
  );
  assert.deepEqual(changed.split("\n").filter(Boolean).sort(), (mine + league).split("\n").filter(Boolean).sort());
});

test("another kind keeps the weights, the tie-breaks and the special cases", () => {
  const panel = readAnswers('entry team\njudge who\ntreat "Good" as 3 in a\nrank by mean(a) + mean(b) as "score"', []);
  const totals = readAnswers('entry team\nrank by sum(a, b) as "total"', []);
  const own = [
    'where   who != "test"',
    "treat   blank as 0 in b",
    'exclude if count(status in ("DQ")) > 0 as last(status)',
    'then    max(a) as "best"',
  ];
  const rules = [
    "entry team",
    "judge who",
    'treat "Good" as 3 in a',
    ...own.slice(0, 3),
    'rank by 2 * mean(a) - mean(c) as "score"',
    own[3],
  ].join("\n");
  const there = writeAnswers(rules, [], changeKind(readAnswers(rules, []), panel, totals, "totals"));
  assert.deepEqual(there.split("\n").sort(), ["entry team", 'rank by sum(2 * a, -c) as "total"', ...own].sort());
  const back = writeAnswers(there, [], changeKind(readAnswers(there, []), totals, panel, "panel"));
  for (const line of [...own, 'rank by 2 * mean(a) - mean(c) as "score"']) assert.ok(back.includes(line), back);
});

test("rows are left out, a skipped question costs nothing, and the heading is short", () => {
  const sheet = exported("google-test-and-skip");
  assert.equal(standings(sheet, proposalFor(sheet), "team"), "Herons, Voles, Otters");
  const leftOut = [
    { column: "`Your name`", value: "TEST" },
    { column: "`Which team are you scoring?`", value: "Voles" },
  ];
  const list = [
    { name: "entries", file: "../tests/data/teams.csv", isRoster: false, ourKey: "team", theirKey: "team" },
  ];
  const rules = answered(sheet, () => ({ leftOut }));
  assert.equal(standings(sheet, rules, "team", "score"), "Otters 12, Herons 11");
  const renamed = changes.listsFor(readAnswers(writeAnswers(rules, [], { list }), []), { from: "answers" });
  assert.equal(renamed[0]?.ourKey, "`Which team are you scoring?`");
});

test("the first tie-break on offer for a quiz is the nearest guess", () => {
  const sheet = exported("quiz-nearest");
  const columns = choicesOf(headingsOf(sheet).map((name) => ({ name, isNumeric: name !== "Team", samples: [] })));
  const offers = (answers: Answers) => tieBreaksFor({ answers, columns } as Form).map(({ tieBreak }) => tieBreak);
  const rules = answered(sheet, (answers) => ({ tieBreak: offers(answers).slice(0, 1) }));
  assert.equal(standings(sheet, rules, "place", "Team", "off by"), "1 Otters 12, 2 Herons 88, 3 Voles 2");
});

test("a sheet is turned round, and back", () => {
  const sheet = exported("quiz-across");
  const back = (answers: Answers) => changes.turnSheetBack(answers, "Round");
  assert.equal(standings(sheet, answered(sheet, back), "Round"), "General, Music, Sport");
  const rules = answered(sheet, back, (answers) => changes.turnSheet(answers, ["Otters", "Herons", "Voles"]));
  assert.equal(standings(sheet, rules, "entry", "total"), "Herons 25, Otters 21, Voles 20");
});

test("a tab as the judge, and a list's column, read back", () => {
  const once = writeAnswers("once\n", [], changes.changeJudge(readAnswers("once\n", []), TAB_AS_JUDGE));
  const rules = writeAnswers(once, [], { shown: [{ column: "entries.Track" }] });
  assert.equal(rules, 'judge   judge = sheet()\nonce    per judge\nshow    entries.Track as "Track"\n');
  const { judge, shown } = readAnswers(rules, []);
  assert.deepEqual([judge.values, shown.values], [[TAB_AS_JUDGE], [{ column: "entries.Track" }]]);
});
