// Changes one statement of a rules text, and leaves every other byte as it was.
import type { Statement } from "./statements";

function lineEndOf(rules: string): string {
  return rules.includes("\r\n") ? "\r\n" : "\n";
}

export function replaceStatement(rules: string, statement: Statement, text: string): string {
  return rules.slice(0, statement.start) + text + rules.slice(statement.end);
}

/** Its line goes too, unless a comment is left on it. */
export function removeStatement(rules: string, statement: Statement): string {
  return rules.slice(0, statement.start) + rules.slice(statement.end).replace(/^[ \t]*(\r\n?|\n)?/, "");
}

/** Puts the text on a line of its own below `after`, or with no such statement, above `first`. */
export function insertStatement(rules: string, text: string, after?: Statement, first?: Statement): string {
  const lineEnd = lineEndOf(rules);
  if (after) {
    const at = after.end + rules.slice(after.end).search(/[\n\r]|$/);
    return rules.slice(0, at) + lineEnd + text.replaceAll("\n", lineEnd) + rules.slice(at);
  }
  if (!first) return rules + (/[^\n\r]$/.test(rules) ? lineEnd : "") + text.trimStart() + lineEnd;
  // A first statement that is indented would carry on the new one.
  if (/[ \t]/.test(rules.charAt(first.start - 1))) return insertStatement(rules, text, first);
  const at = rules.startsWith("\ufeff") ? 1 : 0;
  return rules.slice(0, at) + text.trimStart() + lineEnd + rules.slice(at);
}
