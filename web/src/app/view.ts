// What is in view. A wide window has two panes, and a narrow one shows one thing at a time.
import { signal } from "@preact/signals";
import type { Diagnostic } from "../engine/protocol";

export type SideView = "questions" | "rules";
export type MainView = "standings" | "sheet" | "handouts";
export type View = SideView | MainView;

export const sideView = signal<SideView>("questions");
export const mainView = signal<MainView>("standings");
export const narrowView = signal<View>("standings");

const narrow = matchMedia("(max-width: 56rem)");
export const isNarrow = signal(narrow.matches);
narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));

/** The line for the editor to go to. It clears this once it has. */
export const wantedLine = signal<number>();

/** The cell that the sheet is to mark. */
export const pointedCell = signal<Pick<Diagnostic, "file" | "tab" | "line" | "column">>();

export function show(view: View): void {
  if (view === "questions" || view === "rules") sideView.value = view;
  else mainView.value = view;
  narrowView.value = view;
}

export function showLine(line: number): void {
  show("rules");
  wantedLine.value = line;
}

export function showCell(cell: NonNullable<typeof pointedCell.value>): void {
  show("sheet");
  pointedCell.value = { ...cell };
}
