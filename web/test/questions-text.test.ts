// The rules' text: how it is cut into statements, and what survives a change.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { Diagnostic } from "../src/engine/protocol";
import { readAnswers, writeAnswers, type Changes } from "../src/rules/answers";
import { marksOf } from "../src/rules/criteria";
import { applyCure } from "../src/rules/cures";
import { FORMS, TOPICS, type Topic } from "../src/rules/forms";
import { quoteName } from "../src/rules/quoting";
import { setRead } from "../src/rules/reading";
import { splitStatements, tokenize } from "../src/rules/statements";
import { standings } from "./questions-command";

test("statements end where the engine ends them", () => {
  const rules = '\ufeff# Top\r\ntitle "a # b""" # c\r\nrank by `x#``y` # d\r\n# e\r\n\r\n  + 1\r\nshow "open\r\nTop 3';
  assert.deepEqual(
    splitStatements(rules).map(({ keyword, line, text }) => [keyword, line, text]),
    [
      ["title", 2, 'title "a # b"""'],
      ["rank", 3, "rank by `x#``y` # d\r\n# e\r\n\r\n  + 1"],
      ["show", 7, 'show "open'],
      ["top", 8, "Top 3"],
    ],
  );
});

test("any heading and any title is safe", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "podium-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const sheet = join(folder, "sheet.csv");
  for (const heading of ["by", "lowest", "1st", "a`b", 'say "x"', "# c", "größe", "a..b", "$&", "sum", "点数"]) {
    writeFileSync(sheet, `team,"${heading.replaceAll('"', '""')}"\nAsh,1\nElm,2\n`);
    const method = { ...marksOf(quoteName(heading), "single"), label: "x" };
    const rules = writeAnswers("", [heading], { title: [heading], method: [method] });
    assert.equal(standings(sheet, rules, "team"), "Elm, Ash");
    const answers = readAnswers(rules, [heading]);
    assert.deepEqual([answers.title.values, answers.method.values], [[heading], [method]]);
  }
});

const EDITS: Changes[] = [
  { title: ["A"] },
  { title: ['B # "b"'] },
  { entry: [{ from: "columns", columns: ["who"] }] },
  { judge: ["`the judge`"] },
  { once: [{ per: ["j"], keep: "last" }] },
  { method: [{ ...marksOf("zz", "mean"), label: "score" }] },
  { tieBreak: [marksOf("yy", "max"), marksOf("xx", "sum", true)] },
  { tieBreak: [marksOf("xx", "sum", true)] },
  { lot: ["seed"] },
  { contest: ["class"] },
  {
    prize: [
      { name: "P", count: 3, amounts: ["5"] },
      { name: "Q", count: 1, amounts: [], per: "class" },
    ],
  },
  { comments: [["notes"]] },
  ...TOPICS.map((topic) => ({ [topic]: [] })),
];

/** Every comment, and every statement that no question could have written. */
function handWritten(rules: string): string[][] {
  const answers = readAnswers(rules, []);
  const ours = TOPICS.flatMap((topic) => answers[topic].items.filter(({ value }) => value !== undefined));
  return [
    splitStatements(rules).flatMap(({ start, text }) =>
      ours.some(({ statement }) => statement.start === start) ? [] : text,
    ),
    tokenize(rules).flatMap(({ kind, value }) => (kind === "comment" ? value : [])),
  ];
}

test("what is hand-written survives any run of answers", () => {
  const files = readdirSync("../examples").filter((name) => name.endsWith(".podium"));
  const texts = files.map((name) => readFileSync(`../examples/${name}`, "utf8"));
  texts.push('  where a > 1\ntitle # why\n  "T"\nshow "open', "# Only a comment", "", 'title "T" # end');
  let seed = 14;
  const random = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
  for (const text of [...texts, ...texts.map((each) => each.replaceAll("\n", "\r\n"))]) {
    let rules = text;
    for (let step = 0; step < 60; step++) {
      const edit = EDITS[random(EDITS.length)] ?? {};
      rules = writeAnswers(rules, [], edit);
      assert.deepEqual(handWritten(rules), handWritten(text), rules);
      const topic = Object.keys(edit)[0] as Topic;
      const { values, handWritten: theirs } = readAnswers(rules, [])[topic];
      if (theirs.length === 0 || FORMS[topic].repeats) assert.deepEqual(values, edit[topic], rules);
    }
  }
});

test("a tie-break that is taken out leaves the others in their order", () => {
  const rules = 'rank by a\nthen b # mine\nthen abs(c)\nthen d\nthen lowest lot("s") as "lot"\n';
  const [, d = marksOf("", "sum")] = readAnswers(rules, []).tieBreak.values;
  assert.equal(writeAnswers(rules, [], { tieBreak: [d] }), rules.replace("then b ", ""));
  const added = writeAnswers(rules, [], { tieBreak: [marksOf("b", "single"), d, marksOf("e", "single")] });
  assert.equal(added, rules.replace("then d\n", "then d\nthen    e\n"));
});

test("a cure is added, or takes a statement's place", () => {
  const cure = (rules: string, text: string, code = "") =>
    applyCure(rules, { code, file: "s.csv", line: 2 } as Diagnostic, text);
  const rules = 'entry a # who\nrank by x\nthen y\nprize "P" by z\n';
  assert.equal(cure(rules, "entry b"), rules.replace("entry a", "entry b"));
  assert.equal(cure(rules, 'then lowest lot("SEED")'), rules.replace("y\nprize", 'y\nthen lowest lot("SEED")\nprize'));
  assert.equal(cure(cure(rules, "allow bye"), "allow bye"), rules.replace("rank", "allow bye\nrank"));
  const lets = "let a = sum(x)\nlet b = x /\n  max(x)\nrank by b\n";
  assert.equal(
    cure(lets, "let b = x / overall(max(x))", "own-summary"),
    "let a = sum(x)\nlet b = x / overall(max(x))\nrank by b\n",
  );
  const thens = "rank by x\nthen x - min(x)\nthen y\n";
  assert.equal(cure(thens, "then x - overall(min(x))", "own-summary"), thens.replace("min(x)", "overall(min(x))"));
  assert.equal(cure('read decimal "."\nrank by x\n', 'read decimal ","'), 'read decimal ","\nrank by x\n');
});

test("a reading option replaces only itself", () => {
  const rules = 'read sheet "A", "B", decimal "," # why\nread sheet "L" for list\nrank by x\n';
  assert.equal(
    setRead(rules, "sheet", 'C "2"'),
    'read decimal "," # why\nread sheet "L" for list\nread    sheet "C ""2"""\nrank by x\n',
  );
  assert.equal(setRead(rules, "decimal", ""), rules.replace(', decimal ","', ""));
  assert.equal(setRead(setRead("", "header-row", 3), "header-row", 4), "read    header-row 4\n");
});
