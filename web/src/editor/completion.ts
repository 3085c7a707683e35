// What the editor offers: a statement at the margin, and elsewhere columns, names from `let`, and functions.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { about } from "../engine/engine";
import { quoteName } from "../rules/quoting";
import { columns } from "../work/columns";

const STATEMENTS: Record<string, string> = {
  title: "the contest's name",
  entry: "what is ranked",
  contest: "rank each category by itself",
  judge: "who gave a row's marks",
  "rank by": "what decides the places",
  then: "what breaks a tie",
  let: "name a value",
  show: "one more column",
  prize: "who gets what",
  "one prize each": "pass later prizes down",
  where: "which rows count",
  "exclude if": "which entries get no place",
  check: "what the sheet must hold to",
  treat: "read one cell as another",
  "once per": "count a row once",
  lookup: "columns from another file",
  roster: "the list of entries",
  ties: "how joint places are numbered",
  top: "only the first few",
  comments: "the judges' remarks",
  display: "the name that readers see",
  decimals: "how many are printed",
  hide: "leave a column out",
  stack: "make rows of columns",
  split: "make rows of a cell's items",
  allow: "accept a doubt",
  read: "how the file is read",
};

function namesIn(rules: string): Completion[] {
  const defined = [...rules.matchAll(/^let\s+([\p{L}\p{N}_]+)/gimu)].map(([, label = ""]) => ({
    label,
    type: "variable",
  }));
  const ofSheet = (columns.state.peek().value?.sheet ?? []).filter(({ name }) => name !== "");
  const functions = about.peek()?.functions ?? [];
  return [
    ...defined,
    ...ofSheet.map(({ name }) => ({
      label: name,
      apply: quoteName(name),
      detail: "column",
      type: "property",
      boost: 1,
    })),
    ...functions.map(({ name, parameters, summary }) => ({
      label: name,
      apply: `${name}(`,
      detail: `(${parameters.join(", ")})`,
      info: summary,
      type: "function",
    })),
  ];
}

export function complete(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const open = before.replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "");
  const word = open.includes("`")
    ? before.slice(before.lastIndexOf("`"))
    : (/[\p{L}_][\p{L}\p{N}_]*$/u.exec(before)?.[0] ?? "");
  if (/^[^`]*["'#]/.test(open) || (word === "" && !context.explicit)) return null;
  const from = context.pos - word.length;
  if (from === line.from)
    return {
      from,
      options: Object.entries(STATEMENTS).map(([label, detail]) => ({
        label,
        detail,
        apply: `${label} `,
        type: "keyword",
      })),
    };
  const names = namesIn(context.state.doc.toString());
  return {
    from,
    options: word.startsWith("`")
      ? names.filter((name) => name.type === "property").map((name) => ({ ...name, label: `\`${name.label}\`` }))
      : names,
  };
}
