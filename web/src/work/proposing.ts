// Rules that the engine proposes from the sheet.
import { signal } from "@preact/signals";
import { ask } from "../engine/engine";
import { Refusal, type Watching } from "../engine/host";
import type { Job } from "../engine/protocol";
import { readingOf } from "./columns";

/** The latest rules that were proposed, until the user says that they are right. */
export const guess = signal<string>();

/** Where the sheet cannot be read yet, the rules stay as they are, and ranking them will say why. */
export async function proposeFor(job: Job, watching: Watching): Promise<string> {
  try {
    return (guess.value = (await ask("propose", { job }, watching)).rules);
  } catch (error) {
    if (error instanceof Refusal && error.failure.diagnostics.some((diagnostic) => diagnostic.cures.length > 0))
      return job.rules;
    throw error;
  }
}

/** Whether nothing in the rules is the user's own, but for how the sheet is read. */
export async function isUntouched(job: Job, watching: Watching): Promise<boolean> {
  const rules = readingOf(job.rules);
  if (job.rules.trim() === rules.trim()) return true;
  return job.rules === (await proposeFor({ ...job, rules }, watching).catch(() => rules));
}
