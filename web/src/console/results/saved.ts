// The event's export, and what its saved rules make of it. This is what the board and the reveal go by.
import { signal } from "@preact/signals";
import { ask, fileBytes, forgetFile } from "../../engine/engine";
import { randomId, Refusal } from "../../engine/host";
import { mayPassLater } from "../../engine/http";
import type { Board, Failure, FileReference, Job } from "../../engine/protocol";
import { type Export, ROSTER_NAME, SHEET_NAME } from "../../event/protocol";
import { isForLackOfRows, ranking } from "../../work/results";
import { filesOf, work } from "../../work/work";
import { readExport } from "../live";

export interface Saved {
  exported: Export;
  job: Job;
  hasMarks: boolean;
  /** It has one of these two, unless the event has no entry yet. */
  board?: Board;
  stop?: Failure;
}

/** Undefined until the first has come. */
export const saved = signal<Saved>();

let turn: Promise<unknown> = Promise.resolve();

const ownFiles = new Set<string>();

function fileOf(name: string, text: string): FileReference[] {
  const id = randomId();
  fileBytes.set(id, new Blob([text]));
  ownFiles.add(id);
  return [{ id, name }];
}

async function rank(job: Job, hasMarks: boolean): Promise<Pick<Saved, "board" | "stop">> {
  try {
    return { board: (await ask("rank", { job, count: 0 })).board };
  } catch (error) {
    if (!(error instanceof Refusal) || mayPassLater(error)) throw error;
    return !hasMarks && isForLackOfRows(error.failure) ? {} : { stop: error.failure };
  }
}

/** Only the last reading's files stay, with those that the workbench has or is still showing. */
function forgetOldFiles(): void {
  const jobs = [saved.peek()?.job, work.peek(), ranking.state.peek().value?.job];
  const used = jobs.flatMap((job) => (job ? filesOf(job) : []));
  for (const id of ownFiles) if (!used.some((file) => file.id === id) && ownFiles.delete(id)) forgetFile(id);
}

async function read(): Promise<Saved> {
  const [before, exported] = [saved.peek(), await readExport()];
  const { rules, sheet, roster } = exported;
  const kept = before?.exported.sheet === sheet && before.exported.roster === roster ? before : undefined;
  if (kept?.board && kept.job.rules === rules) return (saved.value = { ...kept, exported });
  forgetOldFiles();
  const job = { ...(kept?.job ?? { sheets: fileOf(SHEET_NAME, sheet), tables: fileOf(ROSTER_NAME, roster) }), rules };
  // No cell has a line end in it, so a second line is a mark.
  const hasMarks = sheet.trim().includes("\n");
  return (saved.value = { exported, job, hasMarks, ...(await rank(job, hasMarks)) });
}

/** Readings take turns, so an older one never replaces a newer. */
export function readSaved(): Promise<Saved> {
  const reading = turn.then(read);
  turn = reading.catch(() => undefined);
  return reading;
}
