// Answers that bear on several statements, which must change together.
import type { ContestKind } from "../engine/protocol";
import type { Answers, Changes } from "./answers";
import type { Ballots, Criterion, Points } from "./criteria";
import { TOPICS, type Entry, type List, type Topic } from "./forms";
import type { Result, Sides } from "./matches";
import type { Column } from "./reader";

const KINDS_BY_LABEL = new Map<string | undefined, ContestKind>([
  ["score", "panel"],
  ["total", "totals"],
  ["time", "race"],
]);

/** Undefined where the criterion is hand-written. */
export function kindOf(answers: Answers): ContestKind | undefined {
  const [method] = answers.method.values;
  if (!method) return answers.method.handWritten.length > 0 ? undefined : "formula";
  if (method.type === "marks") return KINDS_BY_LABEL.get(method.label) ?? "formula";
  return method.type === "points" || method.type === "wins" ? "league" : "ballot";
}

const KEPT_BY_KIND: Topic[] = ["title", "list", "lot", "prize", "onePrize"];

/** Takes another kind's proposal, and keeps what the organiser has said that does not depend on the kind. */
export function changeKind(answers: Answers, proposed: Answers): Changes {
  const isListed = (column: Column) => answers.list.values.some(({ name }) => column.startsWith(`${name}.`));
  const kept = [...KEPT_BY_KIND];
  if (answers.contest.values.some(isListed)) kept.push("contest");
  if (answers.display.values.flat().some(isListed)) kept.push("display");
  const taken = TOPICS.filter((topic) => !kept.includes(topic));
  return Object.fromEntries(taken.map((topic) => [topic, proposed[topic].values]));
}

/** The column that holds the entry's name, where one does. */
export function entryColumn(entry: Entry | undefined): Column | undefined {
  if (entry?.from === "columns") return entry.columns.length === 1 ? entry.columns[0] : undefined;
  return entry && (entry.from === "sides" ? "team" : "entry");
}

/** A roster must be matched by the entry, so one that no longer is becomes a lookup. */
export function changeEntry(answers: Answers, entry: Entry): Changes {
  const list = answers.list.values.map((old) => ({
    ...old,
    isRoster: old.isRoster && old.ourKey === entryColumn(entry),
  }));
  return { entry: [entry], display: [], list };
}

export function changeJudge(answers: Answers, judge: Column | undefined): Changes {
  const [old] = answers.judge.values;
  const once = answers.once.values.map((value) => ({
    ...value,
    per: judge ? [judge, ...value.per.filter((column) => column !== old && column !== judge)] : [],
  }));
  if (judge) return { judge: [judge], once };
  const method = answers.method.values.map((value): Criterion => {
    return value.type === "marks" && value.combine === "calibrated" ? { ...value, combine: "mean" } : value;
  });
  return { judge: [], once: [], method };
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
  const shown = [...others, { column: per }];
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
