// Cuts a rules text into tokens and statements as the engine's lexer does, but never fails.

export interface Token {
  /** A "name" is in backticks. A quote that is not closed is "broken", up to the end of its line. */
  kind: "comment" | "text" | "name" | "number" | "word" | "sign" | "broken";
  /** Without its quotes, where it has any. */
  value: string;
  start: number;
  end: number;
}

export interface Statement {
  /** Its first word, in lower case. */
  keyword: string;
  /** From its first token to its last, so a comment at its end is not part of it. */
  start: number;
  end: number;
  text: string;
  /** Where it begins, from 1. */
  line: number;
  /** With any comments that stand between the others. */
  tokens: Token[];
}

const KINDS = ["comment", "text", "name", "broken", "number", "word", "sign"] as const;

const TOKEN = new RegExp(
  [
    /#[^\n\r\v\f\u2028\u2029]*/,
    /"(?:[^"\n\r]|"")*"(?!")|'(?:[^'\n\r]|'')*'(?!')/,
    /`(?:[^`\n\r]|``)*`(?!`)/,
    /["'`][^\n\r]*/,
    /(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?%?/,
    /[\p{L}\p{M}\p{Nd}_]+/u,
    /\.{2,3}|[!<>]=|[^\s\u0085\u200b]/u,
  ]
    .map((pattern) => `(${pattern.source})`)
    .join("|"),
  "gu",
);

export function tokenize(rules: string): Token[] {
  return Array.from(rules.matchAll(TOKEN), (found) => {
    const source = found[0];
    const kind = KINDS.find((_, index) => found[index + 1] !== undefined) ?? "sign";
    const quote = source.charAt(0);
    const value = kind === "text" || kind === "name" ? source.slice(1, -1).replaceAll(quote + quote, quote) : source;
    return { kind, value, start: found.index, end: found.index + source.length };
  });
}

export function splitStatements(rules: string): Statement[] {
  const statements: Statement[] = [];
  let comments: Token[] = [];
  for (const token of tokenize(rules)) {
    const last = statements.at(-1);
    if (token.kind === "comment") {
      comments.push(token);
      continue;
    }
    if (last && !/[\n\r]/.test(rules.charAt(token.start - 1))) {
      last.tokens.push(...comments, token);
      last.end = token.end;
      last.text = rules.slice(last.start, last.end);
    } else {
      const { start, end } = token;
      const line = (last?.line ?? 1) + (rules.slice(last?.start, start).match(/\r\n?|\n/g)?.length ?? 0);
      const keyword = token.kind === "word" ? token.value.toLowerCase() : "";
      statements.push({ keyword, start, end, line, text: rules.slice(start, end), tokens: [token] });
    }
    comments = [];
  }
  return statements;
}
