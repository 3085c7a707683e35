// Rules that the engine proposes from the sheet.
import { ask } from "../engine/engine";
import { Refusal, type Watching } from "../engine/host";
import type { Job } from "../engine/protocol";
import { readingOf } from "./columns";

let lastProposal = "";

/** Where the sheet cannot be read yet, the rules stay as they are, and ranking them will say why. */
export async function proposeFor(job: Job, watching: Watching): Promise<string> {
  try {
    return (lastProposal = (await ask("propose", { job }, watching)).rules);
  } catch (error) {
    if (error instanceof Refusal && error.failure.diagnostics.some((diagnostic) => diagnostic.cures.length > 0))
      return job.rules;
    throw error;
  }
}

/** Whether nothing in the rules is the user's own, but for how the sheet is read. */
export function isUntouched(rules: string): boolean {
  return rules === lastProposal || rules.trim() === readingOf(rules).trim();
}
