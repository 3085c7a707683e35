// The tie-breaks that make sense for a contest, in plain words.
import { marksOf, writeCriterion, type Criterion, type Marks } from "../rules/criteria";
import type { TieBreak } from "../rules/forms";
import { headingOf } from "../rules/reader";
import { holdsMarks, type Form } from "./form";

export interface NamedTieBreak {
  name: string;
  tieBreak: TieBreak;
}

/** Equal for two that decide in the same way, whatever their labels. */
export function keyOf(tieBreak: TieBreak): string {
  return (tieBreak.isAmongTied ? "among tied " : "") + writeCriterion({ ...tieBreak, label: undefined }, []);
}

function forLeague(points: Criterion): NamedTieBreak[] {
  const scored = marksOf("scored", "sum");
  const difference: Marks = { ...scored, terms: [...scored.terms, { column: "conceded", weight: "-1" }] };
  return [
    { name: "Score difference", tieBreak: { ...difference, label: "difference" } },
    { name: "Most scored", tieBreak: { ...scored, label: "scored" } },
    { name: "Points between the tied sides", tieBreak: { ...points, isAmongTied: true, label: "head to head" } },
    { name: "Most wins", tieBreak: { type: "wins", label: "wins" } },
    { name: "Fewest conceded", tieBreak: { ...marksOf("conceded", "sum", true), label: "conceded" } },
  ];
}

function forMarks(marks: Marks): NamedTieBreak[] {
  const [best, worst] = marks.isLowest ? (["min", "max"] as const) : (["max", "min"] as const);
  return [
    { name: "The best single result", tieBreak: { ...marks, combine: best, label: "best" } },
    { name: "The best worst result", tieBreak: { ...marks, combine: worst, label: "worst" } },
    { name: "The best result, then the next best", tieBreak: { ...marks, combine: "countback", label: "countback" } },
    { name: "The most marks or rows", tieBreak: { type: "rows", label: "count" } },
  ];
}

function forColumns(form: Form, method: Criterion | undefined): NamedTieBreak[] {
  const isSingle = method?.type === "marks" && method.combine === "single";
  const combine = isSingle ? "single" : method?.label === "total" ? "sum" : "mean";
  const columns = form.columns.filter((choice) => holdsMarks(form, choice));
  return [false, true].flatMap((isLowest) =>
    columns.map(({ value, label }) => ({
      name: `${isLowest ? "Lowest" : "Highest"} ${label}`,
      tieBreak: { ...marksOf(value, combine, isLowest), label },
    })),
  );
}

export function tieBreaksFor(form: Form): NamedTieBreak[] {
  const [method] = form.answers.method.values;
  if (method?.type === "points") return forLeague(method);
  if (method?.type === "ballots") {
    return method.counting === "first"
      ? []
      : [{ name: "Most first choices", tieBreak: { ...method, counting: "first", label: "first choices" } }];
  }
  const hasColumns = form.answers.stack.items.length === 0 && method?.type !== "rows";
  const offers = [
    ...(method?.type === "marks" && method.combine !== "single" ? forMarks(method) : []),
    ...(hasColumns ? forColumns(form, method) : []),
  ];
  return offers.filter(({ tieBreak }) => !method || keyOf(tieBreak) !== keyOf(method));
}

/** For one that is not on offer, as after the columns that count have changed. */
export function describe(tieBreak: TieBreak): string {
  const term = tieBreak.type === "marks" && tieBreak.terms.length === 1 ? tieBreak.terms[0] : undefined;
  if (tieBreak.type !== "marks" || !term || tieBreak.combine !== "single") return keyOf(tieBreak);
  return `${tieBreak.isLowest ? "Lowest" : "Highest"} ${headingOf(term.column)}`;
}
