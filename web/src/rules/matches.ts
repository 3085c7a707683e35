// How the questions write what each side of a match scored.
import { quoteName, quoteText } from "./quoting";
import { headingOf, mismatch, type Column, type Reader } from "./reader";

export interface Sides {
  home: Column;
  away: Column;
}

/**
 * "two" has a column for each side, "pair" one that holds 2-1, and "share" one that holds 1, 0.5 or 0. "winner" has
 * the winner's name and "heading" the heading of the winner's column. With "first", the first side always won.
 */
export interface Result {
  form: "two" | "pair" | "share" | "winner" | "heading" | "first";
  columns: Column[];
}

function scores({ form, columns: [first = "", second = first] }: Result, { home, away }: Sides): [string, string] {
  switch (form) {
    case "two":
      return [first, second];
    case "pair":
      return [`part(${first}, 1)`, `part(${first}, 2)`];
    case "share":
      return [first, `(1 - ${first})`];
    case "winner":
      return [`(${first} = ${home})`, `(${first} = ${away})`];
    case "heading":
      return [`(${first} = ${quoteText(headingOf(home))})`, `(${first} = ${quoteText(headingOf(away))})`];
    case "first":
      return ["1", "0"];
  }
}

export type Score = Result & Sides;

export function writeScore(score: Score, isConceded: boolean): string {
  const both = scores(score, score);
  return (isConceded ? both.reverse() : both).join(" vs ");
}

/** The sides are known only where the score names them, and are "" otherwise. */
export function readScore(reader: Reader, isConceded: boolean): Score {
  const none = { home: "", away: "" };
  const inOrder = (a: string, b: string): [string, string] => (isConceded ? [b, a] : [a, b]);
  const [mine, theirs] = inOrder("1", "2");
  if (reader.take(isConceded ? "0 vs 1" : "1 vs 0")) return { form: "first", columns: [], ...none };
  if (reader.take("part(")) {
    const column = reader.before(`, ${mine}) vs part(`, reader.column);
    if (reader.before(`, ${theirs})`, reader.column) !== column) mismatch();
    return { form: "pair", columns: [column], ...none };
  }
  if (isConceded && reader.take("(1 -")) {
    const column = reader.before(") vs", reader.column);
    return reader.column() === column ? { form: "share", columns: [column], ...none } : mismatch();
  }
  if (reader.take("(")) {
    const column = reader.before("=", reader.column);
    const heading = reader.attempt(reader.text);
    const first = heading === undefined ? reader.column() : quoteName(heading);
    if (reader.after(") vs (", reader.column) !== column) mismatch();
    reader.expect("=");
    const second = reader.before(")", () => (heading === undefined ? reader.column() : quoteName(reader.text())));
    const [home, away] = inOrder(first, second);
    return { form: heading === undefined ? "winner" : "heading", columns: [column], home, away };
  }
  const first = reader.before("vs", reader.column);
  if (isConceded || !reader.take("(1 -")) return { form: "two", columns: inOrder(first, reader.column()), ...none };
  return reader.before(")", reader.column) === first ? { form: "share", columns: [first], ...none } : mismatch();
}
