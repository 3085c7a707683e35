// Answers that bear on several statements, which must change together.
import type { ContestKind } from "../engine/protocol";
import type { Answers, Changes } from "./answers";
import { marksOf, type Ballots, type Combine, type Criterion, type Marks, type Points } from "./criteria";
import { TAB_AS_JUDGE, type Entry, type List, type TieBreak } from "./forms";
import type { Result, Sides } from "./matches";
import type { Column } from "./reader";

export const KINDS_BY_LABEL = new Map<string | undefined, ContestKind>([
  ["score", "panel"],
  ["total", "totals"],
  ["time", "race"],
]);

/** Undefined where the criterion is hand-written. */
export function kindOf(answers: Answers): ContestKind | undefined {
  const [method] = answers.method.values;
  if (answers.method.handWritten.length > 0 && !method) return undefined;
  if (!method) return answers.judge.values.length > 0 ? "panel" : "formula";
  if (method.type === "marks") return KINDS_BY_LABEL.get(method.label) ?? "formula";
  return method.type === "points" || method.type === "wins" ? "league" : "ballot";
}

/** The column that holds the entry's name, where one does. */
export function entryColumn(entry: Entry | undefined): Column | undefined {
  if (entry?.from === "columns") return entry.columns.length === 1 ? (entry.name ?? entry.columns[0]) : undefined;
  return entry && (entry.from === "sides" ? "team" : "entry");
}

/** A roster must be matched by the entry, so one that no longer is becomes a lookup. */
export function changeEntry(answers: Answers, entry: Entry): Changes {
  return { entry: [entry], display: [], list: listsFor(answers, entry) };
}

/** A list that was matched by the entry's short name is matched by its column once that name has gone. */
export function listsFor(answers: Answers, entry: Entry | undefined): List[] {
  const [was] = answers.entry.values;
  const key = entryColumn(entry);
  return answers.list.values.map((old) => {
    const isLost = was?.from === "columns" && was.name === old.ourKey && key !== old.ourKey;
    const ourKey = (isLost && was.columns[0]) || old.ourKey;
    return { ...old, ourKey, isRoster: old.isRoster && ourKey === key };
  });
}

/** Takes the entries from these columns' headings, and adds up what stands below each. */
export function turnSheet(answers: Answers, columns: Column[]): Changes {
  return {
    ...changeEntry(answers, { from: "headings", part: "whole" }),
    stack: [columns],
    contest: [],
    judge: [],
    once: [],
    method: [{ ...marksOf("answer", "sum"), label: "total" }],
    tieBreak: [],
    shown: [],
  };
}

/** Takes the entries from a column again, and adds up the columns that stood for them. */
export function turnSheetBack(answers: Answers, column: Column): Changes {
  const terms = answers.stack.values.flat().map((stacked) => ({ column: stacked, weight: "1" }));
  return {
    ...changeEntry(answers, { from: "columns", columns: [column] }),
    stack: [],
    judge: [],
    once: [],
    method: [{ ...marksOf("", "sum"), terms, isPooled: terms.length > 1, label: "total" }],
    tieBreak: [],
  };
}

/** Separate standings are headed with their category, so it is not shown beside each entry too. */
export function changeContest(answers: Answers, contest: Column | undefined): Changes {
  const shown = answers.shown.values.filter((value) => !("column" in value) || value.column !== contest);
  return { contest: contest ? [contest] : [], shown };
}

/** The column that names the judge, as `once per` takes it. */
export function judgeKey(judge: Column): Column {
  return judge === TAB_AS_JUDGE ? "judge" : judge;
}

export function changeJudge(answers: Answers, judge: Column | undefined): Changes {
  const [old] = answers.judge.values.map(judgeKey);
  const key = judge && judgeKey(judge);
  const once = answers.once.values.map((value) => ({
    ...value,
    per: key ? [key, ...value.per.filter((column) => column !== old && column !== key)] : [],
  }));
  if (judge) return { judge: [judge], once };
  const method = answers.method.values.map((value): Criterion => {
    return value.type === "marks" && value.combine === "calibrated" ? { ...value, combine: "mean" } : value;
  });
  return { judge: [], once: [], method };
}

/** A tie-break such as "the best single result" goes on looking at the marks that count. */
export function changeMarks(answers: Answers, marks: Marks): Changes {
  const [old] = answers.method.values;
  if (marks.terms.length === 0) return { method: [], tieBreak: [], lot: [] };
  const opposites = new Map<Combine, Combine>(
    old?.type === "marks" && old.isLowest !== marks.isLowest
      ? [
          ["min", "max"],
          ["max", "min"],
        ]
      : [],
  );
  const tieBreak = answers.tieBreak.values.map((value): TieBreak => {
    if (value.type !== "marks" || !["best", "worst", "countback"].includes(value.label ?? "")) return value;
    if (old?.type !== "marks" || JSON.stringify(value.terms) !== JSON.stringify(old.terms)) return value;
    return { ...marks, combine: opposites.get(value.combine) ?? value.combine, label: value.label };
  });
  return { method: [{ ...marks, label: old?.label }], tieBreak };
}

export function changeMatches(answers: Answers, sides: Sides, result: Result): Changes {
  const score = { form: result.form, columns: result.columns, home: sides.home, away: sides.away };
  const isByHand = answers.scored.handWritten.length + answers.conceded.handWritten.length > 0;
  const entry: Entry[] = [{ from: "sides", home: sides.home, away: sides.away }];
  if (isByHand) return { entry };
  return { entry, scored: [score], conceded: [score], pairCheck: result.form === "pair" ? result.columns : [] };
}

/** Matches between the tied teams give the same points as any other. */
export function changePoints(answers: Answers, { win, draw, loss }: Points): Changes {
  const change = <T extends Criterion>(value: T): T =>
    value.type === "points" ? { ...value, win, draw, loss } : value;
  return { method: answers.method.values.map(change), tieBreak: answers.tieBreak.values.map(change) };
}

export function changeCounting(answers: Answers, ballots: Ballots): Changes {
  const comparesPairs = ballots.counting === "schulze" || ballots.counting === "copeland";
  return {
    method: [{ ...ballots, label: comparesPairs ? "wins" : "votes" }],
    unranked: comparesPairs ? [answers.unranked.values[0] ?? "last"] : [],
  };
}

/** A prize in each category. Where there are no prizes yet, the first three places get theirs too. */
export function changeCategoryPrize(answers: Answers, per: Column | undefined): Changes {
  const prizes = answers.prize.values;
  const old = prizes.find((prize) => prize.per);
  const others = answers.shown.values.filter(
    (shown) => !("column" in shown) || ![old?.per, per].includes(shown.column),
  );
  if (!per) return { prize: prizes.filter((prize) => prize !== old), shown: others };
  const shown = answers.contest.values.includes(per) ? others : [...others, { column: per }];
  if (old) return { prize: prizes.map((prize) => (prize === old ? { ...prize, per } : prize)), shown };
  const overall = answers.prize.items.length > 0 ? prizes : [{ name: "Overall", count: 3, amounts: [] }];
  return { prize: [...overall, { name: newPrizeName(answers, "First"), count: 1, per, amounts: [] }], shown };
}

export function newPrizeName(answers: Answers, wanted: string): string {
  const taken = answers.prize.items.map(({ statement }) => statement.tokens[1]?.value.toLowerCase());
  let name = wanted;
  for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${wanted} ${number}`;
  return name;
}

/** Whatever the questions took from the list goes with it. */
export function removeList(answers: Answers, list: List): Changes {
  const stays = (column: Column | undefined) => !column?.startsWith(`${list.name}.`);
  return {
    list: answers.list.values.filter((other) => other !== list),
    contest: answers.contest.values.filter(stays),
    display: answers.display.values.filter((columns) => columns.every(stays)),
    shown: answers.shown.values.filter((shown) => !("column" in shown) || stays(shown.column)),
    prize: answers.prize.values.filter((prize) => stays(prize.per) && stays(prize.only?.column)),
  };
}
