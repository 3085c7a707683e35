// Puts one of a diagnostic's cures into the rules, as podium.h describes.
import { RULES_NAME, type Diagnostic } from "../engine/protocol";
import { addStatement, topicOf } from "./answers";
import { insertStatement, replaceStatement } from "./edits";
import { foldName, quoteName, quoteText } from "./quoting";
import { addRead } from "./reading";
import { splitStatements, type Statement, type Token } from "./statements";

const ONCE_ONLY =
  /^(title|layout|contest|entry|judge|once|rank|ties|list|alphabet|names|top|stack|unranked|one|display|decimals)$/;

const CODES_THAT_MEND = ["own-summary", "other-contest"];

function wordsOf({ tokens }: Statement): string[] {
  return tokens.filter(({ kind }) => kind !== "comment").map(({ value }) => value);
}

/** A cure that mends a statement is that statement with some words put in, so it holds all the words of no other. */
function findMended(statements: Statement[], diagnostic: Diagnostic, cure: Statement): Statement | undefined {
  const cureWords = wordsOf(cure);
  const fits = statements.filter((statement) => {
    const words = wordsOf(statement);
    const found = cureWords.reduce((count, word) => count + Number(word === words[count]), 0);
    return statement.keyword === cure.keyword && found === words.length;
  });
  const named = diagnostic.file === RULES_NAME ? statements.findLast(({ line }) => line <= diagnostic.line) : undefined;
  return fits.sort((a, b) => b.tokens.length - a.tokens.length)[0] ?? named;
}

function findReplaced(statements: Statement[], diagnostic: Diagnostic, cure: Statement): Statement | undefined {
  if (CODES_THAT_MEND.includes(diagnostic.code) && cure.keyword !== "allow")
    return findMended(statements, diagnostic, cure);
  const alike = statements.filter(({ keyword }) => keyword === cure.keyword);
  if (ONCE_ONLY.test(cure.keyword)) return alike[0];
  const nameOf = (statement: Statement) => foldName(wordsOf(statement)[1] ?? "");
  return alike.find((old) => old.text === cure.text || (cure.keyword === "let" && nameOf(old) === nameOf(cure)));
}

function applyStatement(rules: string, diagnostic: Diagnostic, cure: Statement): string {
  if (cure.keyword === "read") return addRead(rules, cure);
  const statements = splitStatements(rules);
  const replaced = findReplaced(statements, diagnostic, cure);
  if (replaced) return replaceStatement(rules, replaced, cure.text);
  const lastCriterion = statements.findLast(({ keyword }) => keyword === "rank" || keyword === "then");
  if (cure.keyword === "then") return insertStatement(rules, cure.text, lastCriterion);
  return addStatement(rules, topicOf(cure) ?? "meaning", cure.text);
}

export function applyCure(rules: string, diagnostic: Diagnostic, cure: string): string {
  return splitStatements(cure).reduce((text, statement) => applyStatement(text, diagnostic, statement), rules);
}

function isName({ kind }: Token): boolean {
  return kind === "word" || kind === "name";
}

/** A word that begins a statement, calls a function or follows a lookup's dot is no column of the sheet. */
function columnsIn({ tokens }: Statement): Token[] {
  return tokens.filter(
    (token, at) => at > 0 && isName(token) && tokens[at + 1]?.value !== "(" && tokens[at - 1]?.value !== ".",
  );
}

/** The column of the sheet that an unknown-column diagnostic points at. */
export function unknownColumn(rules: string, { line, column }: Diagnostic): string | undefined {
  const lines = rules.split("\n").slice(0, line);
  const start = [...lines.slice(0, -1), [...(lines.at(-1) ?? "")].slice(0, column - 1).join("")].join("\n").length;
  return splitStatements(rules)
    .flatMap(columnsIn)
    .find((token) => token.start === start)?.value;
}

export function renameColumn(rules: string, from: string, to: string): string {
  const uses = splitStatements(rules)
    .flatMap(columnsIn)
    .filter(({ value }) => foldName(value) === foldName(from));
  return uses.reduceRight((text, { start, end }) => text.slice(0, start) + quoteName(to) + text.slice(end), rules);
}

/** Makes two spellings of an entry's name one. */
export function mergeEntries(rules: string, from: string, to: string): string {
  return addStatement(rules, "meaning", `treat   ${quoteText(from)} as ${quoteText(to)}`);
}
