// The rules file. The work holds its text, and the editor only shows and changes it.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { wantedLine } from "../app/view";
import { type Diagnostic, RULES_NAME } from "../engine/protocol";
import { sentence } from "../ui/words";
import { ranking } from "../work/results";
import { typeRules, work } from "../work/work";
import { complete } from "./completion";
import "./editor.css";
import { colours, rulesLanguage } from "./language";

/** The engine counts characters from 1, and the editor counts UTF-16 units from 0. */
function offsetOf(text: Text, lineNumber: number, column: number): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  return line.from + [...line.text].slice(0, Math.max(column - 1, 0)).join("").length;
}

function markOf(text: Text, { line, column, endLine, endColumn, severity, message, advice }: Diagnostic): Mark {
  const from = offsetOf(text, line, column);
  const to = endLine > 0 ? offsetOf(text, endLine, endColumn) : text.lineAt(from).to;
  return { from, to: Math.max(from, to), severity, message: `${sentence(message)} ${sentence(advice)}` };
}

/** Only what differs is replaced, so the cursor and the scrolling stay where they are. */
function showRules(view: EditorView, rules: string): void {
  const shown = view.state.doc.toString();
  if (shown === rules) return;
  let [from, kept] = [0, 0];
  while (from < shown.length && shown[from] === rules[from]) from++;
  while (kept < Math.min(shown.length, rules.length) - from && shown.at(-1 - kept) === rules.at(-1 - kept)) kept++;
  view.dispatch({ changes: { from, to: shown.length - kept, insert: rules.slice(from, rules.length - kept) } });
}

function showFaults(view: EditorView): void {
  const { value, failure, isBusy } = ranking.state.value;
  if (isBusy) return;
  const own = (failure?.diagnostics ?? value?.warnings ?? []).filter(
    ({ file, line }) => file === RULES_NAME && line > 0,
  );
  view.dispatch(
    setDiagnostics(
      view.state,
      own.map((diagnostic) => markOf(view.state.doc, diagnostic)),
    ),
  );
}

function goToWantedLine(view: EditorView): void {
  if (wantedLine.value === undefined) return;
  view.dispatch({ selection: { anchor: offsetOf(view.state.doc, wantedLine.value, 1) }, scrollIntoView: true });
  view.focus();
  wantedLine.value = undefined;
}

function open(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    doc: work.peek().rules,
    extensions: [
      lineNumbers(),
      rulesLanguage,
      colours,
      placeholder("rank by sum(score)"),
      // Enter must go on making a new line, even after a word that begins some function's name.
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The rules file", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && typeRules(update.state.doc.toString())),
    ],
  });
  const endings = [
    effect(() => showRules(view, work.value.rules)),
    effect(() => showFaults(view)),
    effect(() => goToWantedLine(view)),
  ];
  return () => {
    endings.forEach((end) => end());
    view.destroy();
  };
}

export function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? open(parent.current) : undefined), []);
  return (
    <>
      <div class="editor" ref={parent} />
      <p class="hint editor-hint">
        The questions write these rules, and leave alone what you write here. Ctrl-Space lists what may come next.
      </p>
    </>
  );
}
