// The work: the rules and the files. Every change goes through here, so that each can be undone.
import { computed, signal } from "@preact/signals";
import { fileBytes, forgetFile } from "../engine/engine";
import type { FileReference, Job } from "../engine/protocol";

const CHANGES_KEPT = 200;
const TYPING_PAUSE_MILLISECONDS = 1000;
const NOTHING: Job = { rules: "", sheets: [], tables: [] };

interface History {
  before: Job[];
  now: Job;
  after: Job[];
}

const history = signal<History>({ before: [], now: NOTHING, after: [] });
let lastTyped = -Infinity;

export const work = computed(() => history.value.now);
export const canUndo = computed(() => history.value.before.length > 0);
export const canRedo = computed(() => history.value.after.length > 0);

/** The files are an event's. They are renewed as its marks come in, and the user can neither add nor remove one. */
export const areFilesLive = signal(false);

export function filesOf(job: Job): FileReference[] {
  return [...job.sheets, ...job.tables, ...(job.since ? [job.since] : [])];
}

function idsIn({ before, now, after }: History): Set<string> {
  return new Set([...before, now, ...after].flatMap(filesOf).map((file) => file.id));
}

function move(next: History): void {
  const [had, has] = [idsIn(history.peek()), idsIn(next)];
  history.value = next;
  for (const id of had) if (!has.has(id)) forgetFile(id);
  lastTyped = -Infinity;
}

export function change(part: Partial<Job>): void {
  const { before, now } = history.peek();
  move({ before: [...before, now].slice(-CHANGES_KEPT), now: { ...now, ...part }, after: [] });
}

/** Keystrokes that follow each other closely are undone together. */
export function typeRules(rules: string): void {
  const { before, now } = history.peek();
  if (rules === now.rules) return;
  const isTyping = document.activeElement?.matches(
    "textarea, [contenteditable], input:not([type=checkbox], [type=radio])",
  );
  if (isTyping && performance.now() - lastTyped < TYPING_PAUSE_MILLISECONDS)
    move({ before, now: { ...now, rules }, after: [] });
  else change({ rules });
  if (isTyping) lastTyped = performance.now();
}

export function undo(): void {
  const { before, now, after } = history.peek();
  const last = before.at(-1);
  if (last) move({ before: before.slice(0, -1), now: last, after: [now, ...after] });
}

export function redo(): void {
  const { before, now, after } = history.peek();
  if (after[0]) move({ before: [...before, now], now: after[0], after: after.slice(1) });
}

/** These take the place of the files all through the history, so undoing changes only the rules. The caller forgets the old ones. */
export function renewFiles(files: Pick<Job, "sheets" | "tables">): void {
  const { before, now, after } = history.peek();
  const renew = (job: Job): Job => ({ ...job, ...files });
  history.value = { before: before.map(renew), now: renew(now), after: after.map(renew) };
}

/** Neither of these can be undone. */
export function restore(job: Job): void {
  move({ before: [], now: job, after: [] });
}

export function forgetAll(): void {
  restore(NOTHING);
  for (const id of [...fileBytes.keys()]) forgetFile(id);
}
