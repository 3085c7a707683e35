// Changes the kind of contest, and keeps all that the organiser has said wherever the new kind can use it.
import type { ContestKind } from "../engine/protocol";
import type { Answers, Changes } from "./answers";
import { KINDS_BY_LABEL, kindOf, listsFor } from "./changes";
import type { Combine, Criterion, Marks } from "./criteria";
import { TOPICS, writeStatement, type Topic, type Values } from "./forms";

const KEPT: Topic[] = ["title", "leftOut", "lot", "prize", "onePrize"];

/** The kinds whose criterion is made of columns. */
const COMBINES: Partial<Record<ContestKind, Combine>> = {
  panel: "mean",
  totals: "sum",
  race: "single",
  formula: "sum",
};

function marksIn(answers: Answers): Marks | undefined {
  const [method] = answers.method.values;
  return method?.type === "marks" ? method : undefined;
}

/** Criteria for one shape of rows mean nothing in another. */
function haveOneShape(a: Answers, b: Answers): boolean {
  const shapeOf = ({ entry }: Answers) => entry.values[0]?.from ?? "columns";
  return shapeOf(a) === shapeOf(b) && (kindOf(a) === "ballot") === (kindOf(b) === "ballot");
}

/** Whether the columns that count, their weights and the tie-breaks can go over to this proposal. */
export function canKeepScoring(answers: Answers, proposed: Answers, kind: ContestKind): boolean {
  return kind in COMBINES && marksIn(answers) !== undefined && haveOneShape(answers, proposed);
}

function keepScoring(old: Marks, offered: Marks | undefined, kind: ContestKind): Criterion {
  const combine = offered?.combine ?? COMBINES[kind] ?? old.combine;
  const isPlain = old.terms.every(({ weight }) => weight === "1");
  const mayPool = kind === "totals" || (isPlain && (offered ?? old).isPooled);
  const isPooled = old.terms.length > 1 && combine !== "single" && mayPool;
  const label = [...KINDS_BY_LABEL].find(([, named]) => named === kind)?.[0];
  return { type: "marks", terms: old.terms, isLowest: old.isLowest || kind === "race", combine, isPooled, label };
}

/** `former` is the proposal for the kind that is being left. What it lacks is the organiser's own. */
export function changeKind(answers: Answers, former: Answers, proposed: Answers, kind: ContestKind): Changes {
  const lacking = <T extends Topic>(topic: T, values: Values[T][], others: Values[T][]) => {
    const texts = others.map((value) => writeStatement(topic, value, []));
    return values.filter((value) => !texts.includes(writeStatement(topic, value, [])));
  };
  const own = <T extends Topic>(topic: T) => lacking(topic, answers[topic].values, former[topic].values);
  const merged = <T extends Topic>(topic: T) => [...own(topic), ...lacking(topic, proposed[topic].values, own(topic))];

  const taken = TOPICS.filter((topic) => !KEPT.includes(topic));
  const changes: Changes = Object.fromEntries(taken.map((topic) => [topic, proposed[topic].values]));
  changes.meaning = merged("meaning");
  changes.unplaced = [
    ...answers.unplaced.values,
    ...lacking("unplaced", proposed.unplaced.values, answers.unplaced.values),
  ];
  changes.shown = merged("shown");
  if (own("contest").length > 0) changes.contest = answers.contest.values;
  if (own("display").length > 0) changes.display = answers.display.values;
  if (haveOneShape(answers, proposed)) {
    changes.tieBreak = merged("tieBreak");
    if (own("entry").length > 0) changes.entry = answers.entry.values;
    if (own("stack").length > 0) changes.stack = answers.stack.values;
    if (own("judge").length + own("once").length > 0) {
      changes.judge = answers.judge.values;
      changes.once = answers.once.values;
    }
  }
  const old = marksIn(answers);
  // A race that has other columns than the former kind had has found the sheet's times.
  const columnsOf = (of: Answers) =>
    marksIn(of)
      ?.terms.map(({ column }) => column)
      .join();
  const hasTimes = kind === "race" && columnsOf(proposed) !== columnsOf(former);
  const isProposedAnew = (own("method").length === 0 || hasTimes) && proposed.method.values.length > 0;
  if (old && canKeepScoring(answers, proposed, kind) && !isProposedAnew) {
    changes.method = [keepScoring(old, marksIn(proposed), kind)];
    // A proposal that has no criterion says nothing of the rows either.
    if (proposed.method.values.length === 0)
      for (const topic of ["judge", "once", "meaning"] as const) changes[topic] = undefined;
  }
  return { ...changes, list: listsFor(answers, changes.entry?.[0]) };
}
