// Changes to the rules are a draft until they are saved as a step. The browser keeps the draft of each event.
import { batch, computed, signal } from "@preact/signals";
import { withStorage } from "../../engine/server-host";
import { change, restore, work } from "../../work/work";
import { event, take } from "../live";
import type { EventState } from "../log";

/** The saved rules that the workbench's began as. */
const origin = signal<string>();

const rules = computed(() => work.value.rules);

export const hasDraft = computed(() => origin.value !== undefined && rules.value !== origin.value);

/** Other rules have been saved since the draft began. */
export const isDraftOvertaken = computed(
  () => hasDraft.value && event.value !== undefined && rulesOf(event.value) !== origin.value,
);

export function rulesOf(state: EventState): string {
  return state.get("rules")?.text ?? "";
}

function begin(from: string, text: string): void {
  batch(() => {
    origin.value = from;
    if (text !== rules.peek()) restore({ ...work.peek(), rules: text });
  });
}

/** It is written only when it changes, so another window that has no draft leaves it alone. */
function keepDraft(state: EventState): void {
  const item = `podium-draft-${state.id}`;
  const kept = withStorage((storage) => JSON.parse(storage.getItem(item) ?? "null") as { from: string; text: string });
  begin(kept?.from ?? rulesOf(state), kept?.text ?? rulesOf(state));
  computed(() => (hasDraft.value ? JSON.stringify({ from: origin.value, text: rules.value }) : "")).subscribe((draft) =>
    withStorage((storage) => (draft ? storage.setItem(item, draft) : storage.removeItem(item))),
  );
}

export function followRules(): void {
  computed(() => [event.value, hasDraft.value] as const).subscribe(([state]) => {
    if (!state) return;
    if (origin.peek() === undefined) keepDraft(state);
    const text = rulesOf(state);
    if (!hasDraft.peek() || text === rules.peek()) begin(text, text);
  });
}

/** It is refused if the saved rules are no longer those of `state`. Typing may go on meanwhile. */
export async function saveDraft(state: EventState): Promise<void> {
  const text = rules.peek();
  await take("Changed the rules", [state.change("rules", state.id, { text })]);
  origin.value = text;
}

/** Undo brings it back. */
export function discardDraft(state: EventState): void {
  batch(() => {
    origin.value = rulesOf(state);
    change({ rules: rulesOf(state) });
  });
}
