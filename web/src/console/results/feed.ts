// Feeds the workbench with the event's marks as they come in.
import { signal } from "@preact/signals";
import { failureOf } from "../../engine/host";
import type { Failure } from "../../engine/protocol";
import { findColumns, numberColumns, reading } from "../../work/columns";
import { followWork } from "../../work/results";
import { areFilesLive, renewFiles, work } from "../../work/work";
import { withdrawStaleSlide } from "../board/reveal";
import { event } from "../live";
import { followRules } from "./draft";
import { readSaved, type Saved, saved } from "./saved";

const PAUSE_MILLISECONDS = 2000;
const GLANCE_MILLISECONDS = 200;

/** The reading whose files the workbench has. */
export const fed = signal<Saved>();

/** Why the marks could not be read, the last time that it was tried. */
export const feedFault = signal<Failure>();

let lastRead = -Infinity;

async function readIfDue(): Promise<void> {
  const state = event.peek();
  const isBehind = state && (state.last > (saved.peek()?.exported.last ?? 0) || feedFault.peek());
  if (!isBehind || performance.now() - lastRead < PAUSE_MILLISECONDS) return;
  lastRead = performance.now();
  await withdrawStaleSlide(state, await readSaved());
  feedFault.value = undefined;
}

/** An explanation that is open goes on asking about the files that it was opened on, so those stay until it closes. */
function renewIfFree(): void {
  const latest = saved.peek();
  if (!latest || latest === fed.peek() || document.querySelector(".workbench dialog")) return;
  const { sheets, tables } = latest.job;
  if (sheets !== work.peek().sheets) renewFiles({ sheets, tables });
  fed.value = latest;
}

async function feed(): Promise<void> {
  await readIfDue().catch((error: unknown) => (feedFault.value = failureOf(error)));
  renewIfFree();
  setTimeout(() => void feed(), GLANCE_MILLISECONDS);
}

/** The work that the browser keeps for the workbench is neither loaded nor saved here. */
export function feedWorkbench(): void {
  areFilesLive.value = true;
  followRules();
  event.subscribe((state) => {
    numberColumns.value = state?.setup.fields.flatMap(({ type, label }) => (type === "number" ? [label] : [])) ?? [];
  });
  followWork();
  reading.subscribe(findColumns);
  void feed();
}
