// What the engine makes of the work. It follows every change.
import { computed, effect } from "@preact/signals";
import { ask, askAbout, fileBytes } from "../engine/engine";
import type { Asks, Audit, Failure, Job } from "../engine/protocol";
import { Task } from "../engine/task";
import { PAGE_ROWS } from "../ui/pages";
import { areFilesLive, work } from "./work";

const AUDIT_PAUSE_MILLISECONDS = 300;
const MOST_BYTES_AUDITED_UNASKED = 5_000_000;

export type Ranked = Asks["rank"]["reply"] & { job: Job };

export const ranking = new Task<Ranked>();
export const auditing = new Task<Audit & { job: Job }>();

/**
 * The standings, unless the work has changed since they were made. Only these are handed out. Live files change all the
 * time, so their standings stay until the next have come.
 */
export const current = computed(() => {
  const { value: ranked, failure } = ranking.state.value;
  const isBeingRenewed = areFilesLive.value && !failure && ranked?.job.rules === work.value.rules;
  return ranked?.job === work.value || isBeingRenewed ? ranked : undefined;
});

export const isLarge = computed(
  () =>
    work.value.sheets.reduce((sum, file) => sum + (fileBytes.get(file.id)?.size ?? 0), 0) > MOST_BYTES_AUDITED_UNASKED,
);

export function isForLackOfRows(failure?: Failure): boolean {
  return failure?.diagnostics[0]?.code === "nothing-to-rank";
}

export function rankAgain(): void {
  const job = work.peek();
  if (job.sheets.length === 0) return ranking.clear();
  if (!areFilesLive.peek() && ranking.state.peek().value?.job.sheets !== job.sheets) ranking.clear();
  void ranking.start(async (watching) => {
    await askAbout();
    return { ...(await ask("rank", { job, count: PAGE_ROWS }, watching)), job };
  });
}

export function audit(): void {
  const job = work.peek();
  void auditing.start(async (watching) => ({ ...(await ask("audit", { job }, watching)), job }));
}

export function followWork(): void {
  work.subscribe(rankAgain);
  effect(() => {
    const isDue = current.value !== undefined && !isLarge.value;
    if (!isDue || !areFilesLive.peek()) auditing.clear();
    const timer = isDue ? setTimeout(audit, AUDIT_PAUSE_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  });
}
