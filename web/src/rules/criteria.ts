// The criteria that the questions write, for `rank by`, for `then` and for a prize.
import { quoteText } from "./quoting";
import { mismatch, writeColumns, type Column, type Figure, type Reader } from "./reader";

export interface Term {
  column: Column;
  weight: Figure;
}

/** What stands before and after the terms. N is the number of results that count. */
const COMBINES = {
  trimmed: ["mean(trim(", ", 1))"],
  calibrated: ["mean(calibrate(", "))"],
  largest: ["sum(largest(", ", N))"],
  smallest: ["sum(smallest(", ", N))"],
  mean: ["mean(", ")"],
  sum: ["sum(", ")"],
  median: ["median(", ")"],
  max: ["max(", ")"],
  min: ["min(", ")"],
  countback: ["countback(", ")"],
  single: ["", ""],
} as const;

export type Combine = keyof typeof COMBINES;

export interface Marks {
  type: "marks";
  isLowest: boolean;
  combine: Combine;
  terms: Term[];
  /** Each column is a mark of its own. Otherwise a row's columns are added up first. */
  isPooled: boolean;
  /** For "largest" and "smallest". */
  count?: number;
}

export interface Points {
  type: "points";
  win: Figure;
  draw: Figure;
  loss: Figure;
}

export const COUNTINGS = ["runoff", "schulze", "copeland", "first"] as const;

/** "first" counts first choices alone. */
export interface Ballots {
  type: "ballots";
  counting: (typeof COUNTINGS)[number];
  rank: Column;
  weight?: Column;
}

/** The answer that comes closest to a number wins, as in a quiz's tie-break. */
export interface Nearest {
  type: "nearest";
  column: Column;
  target: Figure;
}

export type Criterion = (Marks | Points | Ballots | Nearest | { type: "rows" } | { type: "wins" }) & { label?: string };

function readTerms(reader: Reader, isNegative: boolean): Term[] {
  const size = reader.attempt(() => reader.before("*", reader.figure)) ?? "1";
  const weight = isNegative ? `-${size}` : size;
  if (weight.startsWith("--")) mismatch();
  return reader.range().map((column) => ({ column, weight }));
}

function readOperand(reader: Reader): Pick<Marks, "terms" | "isPooled"> {
  const groups = [readTerms(reader, reader.take("-"))];
  for (;;) {
    const isNegative = reader.take("-");
    if (!isNegative && !reader.take("+")) break;
    groups.push(readTerms(reader, isNegative));
  }
  if (groups.length > 1) {
    return groups.some((group) => group.length > 1) ? mismatch() : { terms: groups.flat(), isPooled: false };
  }
  const readNext = () => reader.after(",", () => readTerms(reader, reader.take("-")));
  for (let more = reader.attempt(readNext); more; more = reader.attempt(readNext)) groups.push(more);
  return { terms: groups.flat(), isPooled: groups.flat().length > 1 };
}

/** Several columns, each with its own mean. */
function readMeans(reader: Reader): Term[] {
  const terms: Term[] = [];
  for (let isNegative = reader.take("-"); ;) {
    const size = reader.attempt(() => reader.before("*", reader.figure)) ?? "1";
    if (isNegative && size.startsWith("-")) mismatch();
    const column = reader.after("mean(", () => reader.before(")", reader.column));
    terms.push({ column, weight: isNegative ? `-${size}` : size });
    isNegative = reader.take("-");
    if (!isNegative && !reader.take("+")) return terms.length > 1 ? terms : mismatch();
  }
}

function readNearest(reader: Reader): Nearest {
  const column = reader.after("lowest abs(mean(", reader.column);
  return { type: "nearest", column, target: reader.after(") -", () => reader.before(")", reader.figure)) };
}

function readMarks(reader: Reader): Marks {
  const isLowest = reader.take("lowest");
  const means = reader.attempt(() => readMeans(reader));
  if (means) return { type: "marks", isLowest, combine: "mean", terms: means, isPooled: false };
  const combine = (Object.keys(COMBINES) as Combine[]).find((name) => reader.take(COMBINES[name][0])) ?? "single";
  const marks: Marks = { type: "marks", isLowest, combine, ...readOperand(reader) };
  if (combine === "single" && marks.isPooled) mismatch();
  const [beforeCount = "", afterCount] = COMBINES[combine][1].split("N");
  reader.expect(beforeCount);
  return afterCount === undefined ? marks : { ...marks, count: reader.before(afterCount, reader.whole) };
}

function readBallots(reader: Reader): Ballots {
  const type = "ballots";
  if (reader.take("count(")) return { type, counting: "first", rank: reader.before("= 1)", reader.column) };
  if (reader.take("sum(")) {
    const weight = reader.before("where", reader.column);
    return { type, counting: "first", weight, rank: reader.before("= 1)", reader.column) };
  }
  const counting = COUNTINGS.find((name) => name !== "first" && reader.take(`${name}(lowest`)) ?? mismatch();
  const ballots: Ballots = { type, counting, rank: reader.column() };
  if (reader.take(",")) ballots.weight = reader.column();
  reader.expect(")");
  return ballots;
}

function readExpression(reader: Reader): Criterion {
  if (reader.take("count()")) return { type: "rows" };
  if (reader.take("count(scored > conceded)")) return { type: "wins" };
  const nearest = reader.attempt(() => readNearest(reader));
  if (nearest) return nearest;
  if (!reader.take("sum(if(scored > conceded,")) return reader.attempt(() => readBallots(reader)) ?? readMarks(reader);
  const win = reader.before(", scored = conceded,", reader.figure);
  const draw = reader.before(",", reader.figure);
  return { type: "points", win, draw, loss: reader.before("))", reader.figure) };
}

export function readCriterion(reader: Reader): Criterion {
  const criterion = readExpression(reader);
  return reader.take("as") ? { ...criterion, label: reader.text() } : criterion;
}

function writeOperand({ terms, isPooled }: Marks, headings: string[]): string {
  const columns = terms.map(({ column }) => column);
  if (isPooled && terms.every(({ weight }) => weight === "1")) return writeColumns(columns, headings);
  const parts = terms.map(({ column, weight }, index) => {
    const size = weight.replace("-", "");
    const term = size === "1" ? column : `${size} * ${column}`;
    if (index > 0 && !isPooled) return (size === weight ? " + " : " - ") + term;
    return (index > 0 ? ", " : "") + (size === weight ? "" : "-") + term;
  });
  return parts.join("");
}

function writeExpression(criterion: Criterion, headings: string[]): string {
  switch (criterion.type) {
    case "rows":
      return "count()";
    case "wins":
      return "count(scored > conceded)";
    case "nearest":
      return `lowest abs(mean(${criterion.column}) - ${criterion.target})`;
    case "points":
      return `sum(if(scored > conceded, ${criterion.win}, scored = conceded, ${criterion.draw}, ${criterion.loss}))`;
    case "ballots": {
      const { counting, rank, weight } = criterion;
      if (counting !== "first") return `${counting}(lowest ${rank}${weight ? `, ${weight}` : ""})`;
      return weight ? `sum(${weight} where ${rank} = 1)` : `count(${rank} = 1)`;
    }
    case "marks": {
      // Each column has its own mean, so that a question that a judge skipped does not discard the other marks.
      const hasMeans = criterion.combine === "mean" && !criterion.isPooled && criterion.terms.length > 1;
      const [open, close] = COMBINES[hasMeans ? "single" : criterion.combine];
      const means = criterion.terms.map((term) => ({ ...term, column: `mean(${term.column})` }));
      const operand = writeOperand(hasMeans ? { ...criterion, terms: means } : criterion, headings);
      return (criterion.isLowest ? "lowest " : "") + open + operand + close.replace("N", `${criterion.count ?? 1}`);
    }
  }
}

export function writeCriterion(criterion: Criterion, headings: string[]): string {
  const label = criterion.label === undefined ? "" : ` as ${quoteText(criterion.label)}`;
  return writeExpression(criterion, headings) + label;
}

/** One column, at its plain weight. */
export function marksOf(column: Column, combine: Combine, isLowest = false): Marks {
  return { type: "marks", isLowest, combine, terms: [{ column, weight: "1" }], isPooled: false };
}
