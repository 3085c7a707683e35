// The set-up while it is being edited. It outlives its tab, so that a look at another loses no typing.
import { computed, signal } from "@preact/signals";
import type { Setup } from "../../event/protocol";
import type { EventState } from "../log";

/** `opened` is the event as it was at the first change. */
export const editing = signal<{ opened: EventState; setup: Setup }>();

export const hasSetupEdits = computed(() => editing.value !== undefined);

export function edit(event: EventState, changes: Partial<Setup>): void {
  const { opened, setup: before } = editing.peek() ?? { opened: event, setup: event.setup };
  const setup = { ...before, ...changes };
  editing.value = JSON.stringify(setup) === JSON.stringify(opened.setup) ? undefined : { opened, setup };
}

addEventListener("beforeunload", (leaving) => hasSetupEdits.peek() && leaving.preventDefault());
