// How the editor colours rules.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const INNER_WORDS =
  /^(and|or|not|where|by|per|vs|as|in|on|if|blank|highest|lowest|alphabetical|among|tied|repeat|keep|pays|top|all|exactly|spending|then)$/i;

export const rulesLanguage = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    const isAtMargin = stream.sol();
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("[^"]*"?|'[^']*'?)/)) return "string";
    if (stream.match(/^`[^`]*`?/)) return "variableName";
    if (stream.match(/^(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?%?/i)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\p{M}\p{N}_]*/u)) {
      stream.next();
      return null;
    }
    if (isAtMargin || INNER_WORDS.test(stream.current())) return "keyword";
    return stream.peek() === "(" ? "typeName" : "variableName";
  },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
    { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
    { tag: tags.string, color: "var(--rise)" },
    { tag: tags.number, color: "var(--alert)" },
    { tag: tags.typeName, color: "var(--caution)" },
  ]),
);
