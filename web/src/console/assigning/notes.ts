// No record says how many judges an entry should have, or who has left. The history does, so its notes are both
// written and read here.
import { counted } from "../../ui/words";
import type { EventState } from "../log";

export const EVERYONE_NOTE = "Let every judge mark every entry";

export function assigningNote(isTopUp: boolean, times: number, contest?: string): string {
  const what = isTopUp ? `Topped up to ${counted(times, "judge")} for` : `Assigned ${counted(times, "judge")} to`;
  return `${what} each entry${contest === undefined ? "" : ` in “${contest}”`}`;
}

/** The step's first change is to that judge. */
export function noShowNote(name: string): string {
  return `Handed on the unmarked entries of ${name}`;
}

/** How many judges the organiser last asked for in each contest. A contest that was never named has the latest number. */
export function timesAsked(event: EventState): (contest: string) => number | undefined {
  const undone = new Set<string>();
  const byContest = new Map<string | undefined, number>();
  for (const { id, note, undoes } of [...event.steps].reverse()) {
    if (undone.has(id)) continue;
    undone.add(undoes);
    if (note === EVERYONE_NOTE) break;
    const [, times, contest] =
      /^(?:Assigned|Topped up to) ([\d,]+) judges? \w+ each entry(?: in “(.*)”)?$/.exec(note) ?? [];
    if (times && !byContest.has(contest)) byContest.set(contest, Number(times.replace(",", "")));
    if (byContest.has(undefined)) break;
  }
  return (contest) => byContest.get(contest) ?? byContest.get(undefined) ?? [...byContest.values()][0];
}

/** The judges whose entries were handed on, and who have been given none since. */
export function noShows(event: EventState): Set<string> {
  const kept = new Map<string, Set<string>>();
  for (const { note, changes } of event.steps)
    changes.forEach((change, at) => {
      if (change.kind !== "judge") return;
      const entries = change.value?.entries;
      if (at === 0 && note.startsWith(noShowNote(""))) kept.set(change.id, new Set(entries));
      else if (!entries?.every((entry) => kept.get(change.id)?.has(entry))) kept.delete(change.id);
    });
  return new Set(kept.keys());
}
