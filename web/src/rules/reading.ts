// Sets an option of `read` for the main sheet, such as its tab or its header row.
import { insertStatement, removeStatement } from "./edits";
import { quoteText } from "./quoting";
import { splitStatements, type Statement, type Token } from "./statements";

interface Setting {
  option: string;
  start: number;
  end: number;
}

/** After a comma comes another option, or in quotes another value of the same one. */
function settingsOf(statement: Statement): Setting[] {
  const tokens = statement.tokens.slice(1).filter(({ kind }) => kind !== "comment");
  const isForLookup = tokens.some(({ kind, value }) => kind === "word" && value.toLowerCase() === "for");
  if (statement.keyword !== "read" || isForLookup) return [];
  const isComma = (token?: Token) => token?.kind === "sign" && token.value === ",";
  const settings: Setting[] = [];
  tokens.forEach((token, index) => {
    const last = settings.at(-1);
    if (!last || (token.kind === "word" && isComma(tokens[index - 1]))) {
      const option = /^[\w-]*/.exec(statement.text.slice(token.start - statement.start))?.[0] ?? "";
      settings.push({ option: option.toLowerCase(), start: token.start, end: token.end });
    } else if (!isComma(token)) {
      last.end = token.end;
    }
  });
  return settings;
}

function removeSetting(rules: string, option: string): string {
  for (const statement of splitStatements(rules)) {
    const settings = settingsOf(statement);
    const at = settings.findIndex((setting) => setting.option === option);
    const setting = settings[at];
    if (!setting) continue;
    if (settings.length === 1) return removeSetting(removeStatement(rules, statement), option);
    const next = settings[at + 1];
    const [from, to] = next ? [setting.start, next.start] : [settings[at - 1]?.end, setting.end];
    return removeSetting(rules.slice(0, from) + rules.slice(to), option);
  }
  return rules;
}

/** Adds a `read` statement, whose options take the place of any that the rules had of those names. */
export function addRead(rules: string, read: Statement): string {
  const rest = settingsOf(read).reduce((text, { option }) => removeSetting(text, option), rules);
  const statements = splitStatements(rest);
  const after =
    statements.findLast(({ keyword }) => keyword === "read") ?? statements.find(({ keyword }) => keyword === "title");
  return insertStatement(rest, read.text, after, statements[0]);
}

/** A list names several tabs, and true turns a switch on. With "", podium detects the option again. */
export function setRead(rules: string, option: string, value: string | string[] | number | true): string {
  if (value === "") return removeSetting(rules, option);
  const words = value === true ? "" : typeof value === "number" ? value : [value].flat().map(quoteText).join(", ");
  return splitStatements(`read    ${option} ${words}`).reduce(addRead, rules);
}

export function readsSeveralTabs(rules: string): boolean {
  const tabs = splitStatements(rules).flatMap((statement) =>
    settingsOf(statement)
      .filter(({ option }) => option === "sheet")
      .flatMap(({ start, end }) =>
        statement.tokens.filter((token) => token.kind === "text" && token.start >= start && token.end <= end),
      ),
  );
  return tabs.length > 1 || tabs[0]?.value === "*";
}
