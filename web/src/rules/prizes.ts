// The `prize` statements that the questions write.
import { readCriterion, writeCriterion, type Marks } from "./criteria";
import { quoteText } from "./quoting";
import { mismatch, type Column, type Figure, type Reader } from "./reader";

export interface Prize {
  name: string;
  count: number;
  /** Only for entries that have this value. */
  only?: { column: Column; value: string };
  /** One such prize for each value. */
  per?: Column;
  /** It decides in place of the standings. */
  by?: Marks;
  amounts: Figure[];
}

export function readPrize(reader: Reader): Prize {
  const prize: Prize = { name: reader.text(), count: 0, amounts: [] };
  if (reader.take("top")) prize.count = reader.whole() || mismatch();
  if (reader.take("where")) prize.only = { column: reader.before("=", reader.column), value: reader.text() };
  if (reader.take("per")) prize.per = reader.column();
  if (reader.take("by")) {
    const by = readCriterion(reader);
    const isOneColumn = by.type === "marks" && by.terms.length === 1 && by.terms[0]?.weight === "1";
    prize.by = isOneColumn ? by : mismatch();
  }
  if (reader.take("pays")) prize.amounts = reader.list(reader.figure);
  prize.count ||= Math.max(prize.amounts.length, 1);
  return prize;
}

export function writePrize({ name, count, only, per, by, amounts }: Prize, headings: string[]): string {
  const clauses = [
    quoteText(name),
    count !== Math.max(amounts.length, 1) && `top ${count}`,
    only && `where ${only.column} = ${quoteText(only.value)}`,
    per && `per ${per}`,
    by && `by ${writeCriterion(by, headings)}`,
    amounts.length > 0 && `pays ${amounts.join(", ")}`,
  ];
  return clauses.filter(Boolean).join(" ");
}
