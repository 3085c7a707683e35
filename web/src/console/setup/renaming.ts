// Keeps the rules in step with the labels of the set-up, which head the columns that the rules name.
import { ROSTER_NAME, type Setup } from "../../event/protocol";
import { addStatement } from "../../rules/answers";
import { removeStatement, replaceStatement } from "../../rules/edits";
import { foldName, quoteName, quoteText } from "../../rules/quoting";
import { splitStatements, type Statement, type Token } from "../../rules/statements";

/** These have a meaning inside a statement, so a column that is called so is written in backticks. */
const KEYWORDS =
  /^(if|then|on|top|all|exactly|pays|of|spending|up|to|skipping|tied|keep|first|last|contests|and|or|not|where|by|per|vs|as|in|blank|row|highest|lowest|alphabetical|among|repeat)$/i;

const WITHOUT_COLUMNS = /^(title|read|names|ties|alphabet|unranked|one|layout)$/;

interface Use {
  token: Token;
  /** The id of the field or the detail, or "entry" or "contest". */
  id: string;
}

interface Labelled {
  id: string;
  label: string;
}

function nameFor(label: string): string {
  return KEYWORDS.test(label) ? `\`${label}\`` : quoteName(label);
}

function keysOf({ entryLabel, contestLabel }: Setup): Labelled[] {
  return [{ id: "entry", label: entryLabel }, ...(contestLabel ? [{ id: "contest", label: contestLabel }] : [])];
}

export function labelsOf(setup: Setup): Labelled[] {
  return [...keysOf(setup), ...setup.fields, ...setup.details];
}

function isRoster({ keyword, tokens }: Statement): boolean {
  return /^(roster|lookup)$/.test(keyword) && tokens[3]?.value.split("/").at(-1) === ROSTER_NAME;
}

function mayBeColumn({ keyword, tokens }: Statement, at: number): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (at === 0 || WITHOUT_COLUMNS.test(keyword) || (keyword === "allow" && tokens[2]?.value !== "in")) return false;
  if (/^(roster|lookup)$/.test(keyword) && at === 1) return false;
  if (next?.kind === "sign" && /^[.(]$/.test(next.value)) return false;
  return token?.kind === "name" || (token?.kind === "word" && !KEYWORDS.test(token.value));
}

/** Where the rules name a column of the sheet or the roster. As in the engine, an exact spelling comes first. */
function usesIn(rules: string, setup: Setup): Use[] {
  const statements = splitStatements(rules);
  const rosters = statements.filter(isRoster).map(({ tokens }) => foldName(tokens[1]?.value ?? ""));
  return statements.flatMap((statement) =>
    statement.tokens.flatMap((token, at, tokens) => {
      const isListed = tokens[at - 1]?.kind === "sign" && tokens[at - 1]?.value === ".";
      if (!mayBeColumn(statement, at) || (isListed && !rosters.includes(foldName(tokens[at - 2]?.value ?? ""))))
        return [];
      const columns = [...keysOf(setup), ...(isListed ? setup.details : setup.fields)];
      const column =
        columns.find(({ label }) => label === token.value) ??
        columns.find(({ label }) => foldName(label) === foldName(token.value));
      return column ? [{ token, id: column.id }] : [];
    }),
  );
}

export function idsUsedIn(rules: string, setup: Setup): Set<string> {
  return new Set(usesIn(rules, setup).map(({ id }) => id));
}

/** Whether a `let` has this name, and so would hide a column that was given it. */
export function isDefinedIn(rules: string, label: string): boolean {
  return splitStatements(rules).some(
    ({ keyword, tokens }) => keyword === "let" && foldName(tokens[1]?.value ?? "") === foldName(label),
  );
}

/** The texts that head a column of the standings, or name one that is hidden. */
function headingsIn({ keyword, tokens }: Statement): Token[] {
  const isHeading = (at: number): boolean =>
    keyword === "hide" || (/^(rank|then|show)$/.test(keyword) && tokens[at - 1]?.value === "as");
  return tokens.filter(({ kind }, at) => kind === "text" && isHeading(at));
}

/** All are renamed at once, so two labels can change places. */
function rename(rules: string, before: Setup, after: Setup): string {
  const renamed = labelsOf(before).flatMap(({ id, label: from }) => {
    const to = labelsOf(after).find((other) => other.id === id)?.label ?? from;
    return to === from ? [] : [{ id, from, to }];
  });
  const statements = splitStatements(rules);
  const title = statements.find(({ keyword }) => keyword === "title")?.tokens[1];
  const edits = renamed.flatMap(({ id, from, to }) => [
    ...usesIn(rules, before).flatMap((use) => (use.id === id ? [{ ...use.token, value: nameFor(to) }] : [])),
    ...statements
      .flatMap(headingsIn)
      .filter(({ value }) => value === from && labelsOf(before).find(({ label }) => label === from)?.id === id)
      .map((token) => ({ ...token, value: quoteText(to) })),
  ]);
  if (title?.value === before.title && after.title !== before.title)
    edits.push({ ...title, value: quoteText(after.title) });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end, value }) => text.slice(0, start) + value + text.slice(end), rules);
}

/** For an event that has gained its contests, or lost them. The roster is matched by the contest too. */
function regroup(rules: string, setup: Setup): string {
  const roster = splitStatements(rules).find(isRoster);
  const keys = keysOf(setup).map(({ label }) => nameFor(label));
  const start = rules.slice(roster?.start, roster?.tokens[3]?.end);
  const matched = roster ? replaceStatement(rules, roster, `${start} on ${keys.reverse().join(", ")}`) : rules;
  const contest = splitStatements(matched).find(({ keyword }) => keyword === "contest");
  const cleared = contest ? removeStatement(matched, contest) : matched;
  return setup.contestLabel ? addStatement(cleared, "contest", `contest ${nameFor(setup.contestLabel)}`) : cleared;
}

/** The rules that mean under the new set-up what they meant under the old. */
export function rulesFor(rules: string, before: Setup, after: Setup): string {
  const renamed = rename(rules, before, after);
  return !before.contestLabel === !after.contestLabel ? renamed : regroup(renamed, after);
}
