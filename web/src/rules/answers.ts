// Reads the questions' answers from a rules text, and writes them back. The text is the only state.
import { insertStatement, removeStatement, replaceStatement } from "./edits";
import { FORMS, TOPICS, writeStatement, type Topic, type Values } from "./forms";
import { foldName } from "./quoting";
import { Reader } from "./reader";
import { splitStatements, type Statement } from "./statements";

export interface Answer<T> {
  /** From the statements that are in a form that the questions write. */
  values: T[];
  /** All the topic's statements, in order. One that has no value is hand-written. */
  items: { statement: Statement; value?: T }[];
  handWritten: Statement[];
}

export type Answers = { [T in Topic]: Answer<Values[T]> };

/** For each topic that is to change, all its new values. */
export type Changes = { [T in Topic]?: Values[T][] };

/** A lot is also a `then`, so it is tried first. */
const TOPICS_BY_LEAD: Topic[] = ["lot", ...TOPICS];

export function topicOf(statement: Statement): Topic | undefined {
  const tokens = statement.tokens.filter(({ kind }) => kind !== "comment");
  const reader = new Reader(tokens, [], new Set());
  const fits = (lead: string) => lead.startsWith(statement.keyword) && reader.take(lead);
  return TOPICS_BY_LEAD.find((topic) => FORMS[topic].leads.some(fits));
}

/** A name that is defined by hand hides the column that is called the same. */
function namesDefinedByHand(statements: Statement[]): Set<string> {
  const lets = statements.filter((statement) => statement.keyword === "let" && !topicOf(statement));
  return new Set(lets.map(({ tokens }) => foldName(tokens[1]?.value ?? "")));
}

function readValue<T extends Topic>(topic: T, reader: Reader): Values[T] | undefined {
  const { leads, read } = FORMS[topic];
  return reader.attempt(() => {
    if (leads.length === 1) reader.expect(leads.join());
    const value = read(reader);
    reader.end();
    return value;
  });
}

function readAnswer<T extends Topic>(topic: T, statements: Statement[], headings: string[]): Answer<Values[T]> {
  const defined = namesDefinedByHand(statements);
  const items = statements
    .filter(({ keyword }) => FORMS[topic].leads.some((lead) => lead.startsWith(keyword)))
    .filter((statement) => topicOf(statement) === topic)
    .map((statement, index) => {
      const mayBeOurs = index === 0 || FORMS[topic].repeats;
      return {
        statement,
        value: mayBeOurs ? readValue(topic, new Reader(statement.tokens, headings, defined)) : undefined,
      };
    });
  return {
    items,
    values: items.flatMap(({ value }) => (value === undefined ? [] : [value])),
    handWritten: items.filter(({ value }) => value === undefined).map(({ statement }) => statement),
  };
}

/** `headings` are those of the sheet, in its order. */
export function readAnswers(rules: string, headings: string[]): Answers {
  const statements = splitStatements(rules);
  return Object.fromEntries(TOPICS.map((topic) => [topic, readAnswer(topic, statements, headings)])) as Answers;
}

/** Adds a statement below the others of its topic, or else below those of the nearest topic that comes before it. */
export function addStatement(rules: string, topic: Topic, text: string): string {
  const statements = splitStatements(rules);
  const topics = statements.map(topicOf);
  const nearest = TOPICS.slice(0, TOPICS.indexOf(topic) + 1).findLast((earlier) => topics.includes(earlier));
  let at = nearest ? topics.lastIndexOf(nearest) : -1;
  // Nothing may come between criteria that a `then` could be taken to belong to.
  if (TOPICS.indexOf(topic) >= TOPICS.indexOf("lot"))
    at = Math.max(at, topics.lastIndexOf("tieBreak"), topics.lastIndexOf("lot"));
  const gap = FORMS[topic].opensParagraph && nearest !== topic && !/\n\s*\n$/.test(rules) ? "\n" : "";
  return insertStatement(rules, gap + text, statements[at], statements[0]);
}

function writeAnswer<T extends Topic>(rules: string, headings: string[], topic: T, values: Values[T][]): string {
  const answer = readAnswer(topic, splitStatements(rules), headings);
  if (answer.handWritten.length > 0 && !FORMS[topic].repeats) return rules;
  const write = (value: Values[T]) => writeStatement(topic, value, headings);
  const ours = answer.items.flatMap(({ statement, value }) =>
    value === undefined ? [] : [{ statement, text: write(value) }],
  );
  const texts = values.map(write);

  // Statements that are taken out leave the others where they are, beside their comments and hand-written neighbours.
  while (ours.length > texts.length && texts.length > 0 && ours.at(-1)?.text === texts.at(-1)) {
    ours.pop();
    texts.pop();
  }
  const changed = ours.reduceRight((text, old, index) => {
    const next = texts[index];
    if (next === undefined) return removeStatement(text, old.statement);
    return next === old.text ? text : replaceStatement(text, old.statement, next);
  }, rules);
  return texts.slice(ours.length).reduce((text, next) => addStatement(text, topic, next), changed);
}

/** Changes only statements that the questions could have written. */
export function writeAnswers(rules: string, headings: string[], changes: Changes): string {
  const write = <T extends Topic>(text: string, topic: T) => {
    const values = changes[topic];
    return values ? writeAnswer(text, headings, topic, values) : text;
  };
  return TOPICS.reduce(write, rules);
}
