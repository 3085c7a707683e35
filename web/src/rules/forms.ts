// Each statement that the questions write, with its reader. src/propose writes only statements of these forms.
import { readCriterion, writeCriterion, type Criterion } from "./criteria";
import { readScore, writeScore, type Score, type Sides } from "./matches";
import { readPrize, writePrize, type Prize } from "./prizes";
import { quoteName, quoteText } from "./quoting";
import { headingOf, mismatch, writeColumns, type Column, type Figure, type Reader } from "./reader";

/** The patterns that find an entry's name in a heading such as "Otters [Taste]" or "Taste - Otters". */
export const HEADING_PARTS = {
  beforeBracket: "^(.*?) *\\[",
  inBrackets: "\\[(.*)\\]",
  beforeDash: "^(.*?) - ",
  afterDash: " - (.*)",
  inQuotes: '"(.*)"',
};

export type HeadingPart = keyof typeof HEADING_PARTS | "whole";

/** The judge of a sheet that has a tab or a file for each. */
export const TAB_AS_JUDGE = "judge = sheet()";

/** "headings" and "answers" are those of the stacked columns. A `name` heads the standings in place of a long heading. */
export type Entry =
  | { from: "columns"; columns: Column[]; name?: Column }
  | ({ from: "sides" } & Sides)
  | { from: "headings"; part: HeadingPart }
  | { from: "answers" };

export interface Once {
  per: Column[];
  keep: "ask" | "first" | "last";
  sent?: { column: Column; order?: string };
}

/** With no words, it is about blank cells. */
export interface Meaning {
  words: string[];
  /** A number, or "blank". */
  value: Figure;
  columns: Column[];
}

export interface List {
  name: string;
  file: string;
  isRoster: boolean;
  ourKey: Column;
  theirKey: Column;
}

export type TieBreak = Criterion & { isAmongTied?: boolean };

export interface Values {
  title: string;
  list: List;
  stack: Column[];
  split: string;
  contest: Column;
  entry: Entry;
  display: Column[];
  judge: Column;
  leftOut: { column: Column; value: string };
  once: Once;
  meaning: Meaning;
  pairCheck: Column;
  scored: Score;
  conceded: Score;
  position: { column: Column; count: number };
  unplaced: { column: Column; words: string[] };
  unranked: "last" | "ignored";
  method: Criterion;
  tieBreak: TieBreak;
  lot: string;
  /** How shared places are numbered, which is only ever written by hand. */
  ties: never;
  shown: { column: Column } | { rowsAs: string };
  prize: Prize;
  onePrize: true;
  comments: Column[];
}

export type Topic = keyof Values;

interface Form<T> {
  /** How its statements begin. One that begins so and then goes another way is hand-written. */
  leads: string[];
  /** Another statement of this topic can stand beside a hand-written one. */
  repeats?: boolean;
  /** The first statement of this topic has an empty line above it. */
  opensParagraph?: boolean;
  /** Both leave out the lead, unless there are several. */
  read: (reader: Reader) => T;
  write: (value: T, headings: string[]) => string;
}

function readEntry(reader: Reader): Entry {
  const home = reader.attempt(() => reader.after("team =", () => reader.before("vs", reader.column)));
  if (home) return { from: "sides", home, away: reader.column() };
  if (reader.take("entry = answer")) return { from: "answers" };
  if (reader.take("entry = question")) return { from: "headings", part: "whole" };
  const parts = Object.keys(HEADING_PARTS) as (keyof typeof HEADING_PARTS)[];
  const part = parts.find((name) => reader.take(`entry = match(question, ${quoteText(HEADING_PARTS[name])})`));
  if (part) return { from: "headings", part };
  const name = reader.attempt(() => reader.before("=", reader.name));
  if (name) return { from: "columns", columns: [reader.column()], name: quoteName(name) };
  return { from: "columns", columns: reader.columns() };
}

function writeEntry(entry: Entry): string {
  if (entry.from === "columns") return (entry.name ? `${entry.name} = ` : "") + entry.columns.join(", ");
  if (entry.from === "sides") return `team = ${entry.home} vs ${entry.away}`;
  if (entry.from === "answers") return "entry = answer";
  return `entry = ${entry.part === "whole" ? "question" : `match(question, ${quoteText(HEADING_PARTS[entry.part])})`}`;
}

function readOnce(reader: Reader): Once {
  const per = reader.take("per") ? reader.columns() : [];
  const keep = (["first", "last"] as const).find((end) => reader.take(`keep ${end}`)) ?? "ask";
  if (!reader.take("by date(")) return { per, keep };
  const column = reader.column();
  const sent = reader.take(",") ? { column, order: reader.text() } : { column };
  reader.expect(")");
  return { per, keep, sent };
}

function writeOnce({ per, keep, sent }: Once): string {
  const clauses = [
    per.length > 0 && `per ${per.join(", ")}`,
    keep !== "ask" && `keep ${keep}`,
    keep !== "ask" && sent && `by date(${sent.column}${sent.order ? `, ${quoteText(sent.order)}` : ""})`,
  ];
  return clauses.filter(Boolean).join(" ");
}

function readList(reader: Reader): List {
  const isRoster = reader.take("roster");
  if (!isRoster) reader.expect("lookup");
  const name = quoteName(reader.before("=", reader.name));
  const file = reader.before("on", reader.text);
  const ourKey = reader.column();
  return { name, file, isRoster, ourKey, theirKey: reader.take("=") ? quoteName(reader.name()) : ourKey };
}

function writeList({ name, file, isRoster, ourKey, theirKey }: List): string {
  const keys = ourKey === theirKey ? ourKey : `${ourKey} = ${theirKey}`;
  return `${isRoster ? "roster" : "lookup"}  ${name} = ${quoteText(file)} on ${keys}`;
}

/** The place of each item in a list such as "Park;Pool;Library;". */
function writePosition({ column, count }: Values["position"]): string {
  const branch = (index: number) => `answer = match(${column}, "^(?:[^;]*;){${index}} *([^;]*)"), ${index + 1}`;
  return `if(${Array.from({ length: count }, (_, index) => branch(index)).join(", ")})`;
}

function readPosition(reader: Reader): Values["position"] {
  reader.expect("if(");
  const columns = reader.list(() => {
    const column = reader.after("answer = match(", reader.column);
    return { column, pattern: reader.after(",", reader.text), place: reader.after("),", reader.whole) };
  });
  reader.expect(")");
  const column = columns[0]?.column ?? "";
  const fits = columns.every(
    (item, at) => item.column === column && item.place === at + 1 && item.pattern === `^(?:[^;]*;){${at}} *([^;]*)`,
  );
  return fits ? { column, count: columns.length } : mismatch();
}

/** A list's column is headed with its own name, without the list's. */
function writeShown(shown: Column): string {
  const heading = headingOf(shown);
  return quoteName(heading) === shown ? shown : `${shown} as ${quoteText(heading)}`;
}

function readShown(reader: Reader): Column {
  const shown = reader.column();
  if (writeShown(shown) !== shown) reader.take(`as ${quoteText(headingOf(shown))}`);
  return shown;
}

const column = (lead: string): Form<Column> => ({ leads: [lead], read: (reader) => reader.column(), write: String });
const text = (lead: string): Form<string> => ({ leads: [lead], read: (reader) => reader.text(), write: quoteText });
const texts = (words: string[]) => words.map(quoteText).join(", ");

/** In the order in which they stand in a file. */
export const FORMS: { [T in Topic]: Form<Values[T]> } = {
  title: text("title"),
  list: { leads: ["lookup", "roster"], repeats: true, read: readList, write: writeList },
  stack: {
    leads: ["stack"],
    read: (reader) => reader.before("as question, answer", reader.columns),
    write: (columns, headings) => `${writeColumns(columns, headings)} as question, answer`,
  },
  split: text("split answer on"),
  contest: column("contest"),
  entry: { leads: ["entry"], read: readEntry, write: writeEntry },
  display: {
    leads: ["display"],
    read: (reader) =>
      reader.take("join(")
        ? [reader.before(', " ",', reader.column), reader.before(")", reader.column)]
        : [reader.column()],
    write: ([first = "", last]) => (last ? `join(${first}, " ", ${last})` : first),
  },
  judge: { ...column("judge"), read: (reader) => (reader.take(TAB_AS_JUDGE) ? TAB_AS_JUDGE : reader.column()) },
  leftOut: {
    leads: ["where"],
    repeats: true,
    read: (reader) => ({ column: reader.before("!=", reader.column), value: reader.text() }),
    write: (rows) => `${rows.column} != ${quoteText(rows.value)}`,
  },
  once: { leads: ["once"], read: readOnce, write: writeOnce },
  meaning: {
    leads: ["treat"],
    repeats: true,
    read: (reader) => ({
      words: reader.take("blank") ? [] : reader.list(reader.text),
      value: reader.after("as", () => (reader.take("blank") ? "blank" : reader.figure())),
      columns: reader.after("in", reader.columns),
    }),
    write: ({ words, value, columns }, headings) =>
      `${texts(words) || "blank"} as ${value} in ${writeColumns(columns, headings)}`,
  },
  pairCheck: {
    leads: ["check"],
    repeats: true,
    read: (reader) => {
      const checked = reader.before("= blank or part(", reader.column);
      return reader.before(", 2) != blank", reader.column) === checked ? checked : mismatch();
    },
    write: (checked) => `${checked} = blank or part(${checked}, 2) != blank`,
  },
  scored: { leads: ["let scored ="], read: (reader) => readScore(reader, false), write: (s) => writeScore(s, false) },
  conceded: { leads: ["let conceded ="], read: (reader) => readScore(reader, true), write: (s) => writeScore(s, true) },
  position: { leads: ["let position ="], read: readPosition, write: writePosition },
  unplaced: {
    leads: ["exclude if"],
    repeats: true,
    read: (reader) => {
      const status = reader.after("count(", reader.column);
      const words = reader.after("in (", () => reader.list(reader.text));
      reader.expect(")) > 0 as last(");
      return reader.before(")", reader.column) === status ? { column: status, words } : mismatch();
    },
    write: (value) => `count(${value.column} in (${texts(value.words)})) > 0 as last(${value.column})`,
  },
  unranked: {
    leads: ["unranked"],
    read: (reader) => (["last", "ignored"] as const).find((word) => reader.take(word)) ?? mismatch(),
    write: String,
  },
  method: { leads: ["rank by"], opensParagraph: true, read: readCriterion, write: writeCriterion },
  tieBreak: {
    leads: ["then"],
    repeats: true,
    read: (reader) =>
      reader.take("among tied") ? { ...readCriterion(reader), isAmongTied: true } : readCriterion(reader),
    write: (criterion, headings) => (criterion.isAmongTied ? "among tied " : "") + writeCriterion(criterion, headings),
  },
  lot: {
    leads: ["then lowest lot("],
    read: (reader) => reader.before(') as "lot"', reader.text),
    write: (seed) => `${quoteText(seed)}) as "lot"`,
  },
  ties: { leads: ["ties"], read: mismatch, write: String },
  shown: {
    leads: ["show"],
    repeats: true,
    read: (reader) => (reader.take("count() as") ? { rowsAs: reader.text() } : { column: readShown(reader) }),
    write: (shown) => ("column" in shown ? writeShown(shown.column) : `count() as ${quoteText(shown.rowsAs)}`),
  },
  prize: { leads: ["prize"], repeats: true, opensParagraph: true, read: readPrize, write: writePrize },
  onePrize: { leads: ["one prize each"], read: () => true, write: () => "" },
  comments: { leads: ["comments"], opensParagraph: true, read: (reader) => reader.columns(), write: writeColumns },
};

export const TOPICS = Object.keys(FORMS) as Topic[];

const KEYWORD_WIDTH = 7;

export function writeStatement<T extends Topic>(topic: T, value: Values[T], headings: string[]): string {
  const { leads, write } = FORMS[topic];
  const [lead = ""] = leads;
  if (leads.length > 1) return write(value, headings);
  const aligned = lead.replace(/^(let|split|then)\b|^\w+$/, (keyword) => keyword.padEnd(KEYWORD_WIDTH));
  return `${aligned}${lead.endsWith("(") ? "" : " "}${write(value, headings)}`.trimEnd();
}
