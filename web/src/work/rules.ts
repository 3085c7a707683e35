// Changes to the rules that do not come from typing.
import { refusalOf } from "../engine/host";
import { splitStatements } from "../rules/statements";
import { readingOf } from "./columns";
import { inTurn } from "./intake";
import { isUntouched, proposeFor } from "./proposing";
import { change, work } from "./work";

/** Rules that were proposed for one reading of the sheet, such as another tab, are proposed anew for the next. */
export function changeRules(rules: string): void {
  const job = work.peek();
  if (readingOf(rules) === readingOf(job.rules)) return change({ rules });
  void inTurn(async (watching) => {
    const next = (await isUntouched(job, watching))
      ? await proposeFor({ ...job, rules: readingOf(rules) }, watching)
      : rules;
    if (work.peek().rules === job.rules) change({ rules: next });
  });
}

/** For rules that say nothing to rank by. They stay, and the proposal adds the kinds of statement that they lack. */
export function proposeRules(): void {
  void inTurn(async (watching) => {
    const proposal = await proposeFor({ ...work.peek(), rules: readingOf(work.peek().rules) }, watching);
    const { rules } = work.peek();
    const known = splitStatements(rules).map(({ keyword }) => keyword);
    const added = splitStatements(proposal).filter(({ keyword }) => !known.includes(keyword));
    if (!added.some(({ keyword }) => keyword === "rank"))
      throw refusalOf(
        "no-proposal",
        "the sheet does not say what counts",
        "Choose the columns that count among the questions.",
      );
    change({ rules: `${[rules.trimEnd(), ...added.map(({ text }) => text)].join("\n").trimStart()}\n` });
  });
}
