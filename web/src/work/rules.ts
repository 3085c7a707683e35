// Changes to the rules that do not come from typing.
import { readingOf } from "./columns";
import { intake } from "./intake";
import { isUntouched, proposeFor } from "./proposing";
import { change, work } from "./work";

/** Rules that were proposed for one reading of the sheet, such as another tab, are proposed anew for the next. */
export function changeRules(rules: string): void {
  const job = work.peek();
  if (!isUntouched(job.rules) || readingOf(rules) === readingOf(job.rules)) return change({ rules });
  void intake.start(async (watching) =>
    change({ rules: await proposeFor({ ...job, rules: readingOf(rules) }, watching) }),
  );
}

/** For rules that say nothing to rank by. What they do say stays, below the proposal. */
export function proposeRules(): void {
  const job = work.peek();
  void intake.start(async (watching) => {
    const proposal = await proposeFor({ ...job, rules: readingOf(job.rules) }, watching);
    const known = new Set(proposal.split("\n"));
    const own = job.rules.split("\n").filter((line) => line.trim() !== "" && !known.has(line));
    change({ rules: [proposal.trimEnd(), ...own, ""].join("\n") });
  });
}
