// The tie-breaks that make sense for a contest, in plain words.
import { marksOf, writeCriterion, type Criterion, type Marks } from "../rules/criteria";
import type { TieBreak } from "../rules/forms";
import { headingOf } from "../rules/reader";
import { holdsMarks, type Form } from "./form";

export interface NamedTieBreak {
  name: string;
  tieBreak: TieBreak;
}

/** Equal for two that decide in the same way, whatever their labels and the number to be nearest to. */
export function keyOf(tieBreak: TieBreak): string {
  if (tieBreak.type === "nearest") return `nearest ${tieBreak.column}`;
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

const GUESS = /tie.?break|nearest|closest|guess/i;

/** The heading may give the answer, as "Nearest to 412" does. */
function forGuesses(form: Form): NamedTieBreak[] {
  return form.columns
    .filter((choice) => holdsMarks(form, choice))
    .map(({ value, label }) => {
      const target = /(?:to|answer|=):? *(\d+(?:,\d{3})*(?:\.\d+)?)/i.exec(label)?.[1]?.replaceAll(",", "") ?? "0";
      return {
        name: `Nearest to a number, in ${label}`,
        tieBreak: { type: "nearest", column: value, target, label: "off by" },
      };
    });
}

/** A column that is there to break ties comes first, and then those that count. */
function usefulness({ tieBreak }: NamedTieBreak, counted: string[]): number {
  if (tieBreak.type === "nearest") return GUESS.test(tieBreak.column) ? 3 : 0;
  if (tieBreak.type !== "marks" || ["best", "worst", "countback"].includes(tieBreak.label ?? "")) return 2;
  return counted.includes(tieBreak.terms[0]?.column ?? "") ? 1 : 0;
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
  const marks = method?.type === "marks" ? method : undefined;
  // The best of an entry's one result would only repeat its total.
  const hasOneResult = !marks?.isPooled && form.answers.once.values[0]?.per.length === 0;
  const offers = [
    ...(marks && marks.combine !== "single" && !hasOneResult ? forMarks(marks) : []),
    ...(hasColumns ? [...forColumns(form, method), ...forGuesses(form)] : []),
  ];
  const counted = marks && marks.terms.length > 1 ? marks.terms.map(({ column }) => column) : [];
  return offers
    .filter(({ tieBreak }) => !method || keyOf(tieBreak) !== keyOf(method))
    .sort((a, b) => usefulness(b, counted) - usefulness(a, counted));
}

/** For one that is not on offer, as after the columns that count have changed. */
export function describe(tieBreak: TieBreak): string {
  const term = tieBreak.type === "marks" && tieBreak.terms.length === 1 ? tieBreak.terms[0] : undefined;
  if (tieBreak.type !== "marks" || !term || tieBreak.combine !== "single") return keyOf(tieBreak);
  return `${tieBreak.isLowest ? "Lowest" : "Highest"} ${headingOf(term.column)}`;
}
