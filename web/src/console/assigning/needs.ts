// Where an event's assignments fall short.
import type { EventState } from "../log";
import { type EntryProgress, type JudgeProgress, middleOf, progressOf } from "../progress";
import { noShows, timesAsked } from "./notes";
import { hasAssignments } from "./plan";

export interface Needs {
  /** How many judges an entry of this contest should have; undefined where nothing is assigned. */
  timesIn: (contest: string) => number | undefined;
  short: EntryProgress[];
  /** Judges who are here, and have been given nothing. */
  idle: JudgeProgress[];
}

export function needsOf(event: EventState): Needs {
  if (event.setup.kind !== "card" || !hasAssignments(event)) return { timesIn: () => undefined, short: [], idle: [] };
  const { entries, judges } = progressOf(event);
  const active = [...entries.values()].filter(({ value }) => !value.isWithdrawn);
  const [asked, gone] = [timesAsked(event), noShows(event)];
  // Lists that were made by hand have no number but the usual one.
  const usual = Math.max(1, middleOf(active.map(({ marks, awaited }) => marks + awaited)));
  const timesIn = (contest: string): number => asked(contest) ?? usual;
  return {
    timesIn,
    short: active.filter(({ marks, awaited, contest }) => marks + awaited < timesIn(contest)),
    idle: judges.filter(
      ({ id, value, due, cardCount }) => !value.isSetAside && !gone.has(id) && due.length + cardCount === 0,
    ),
  };
}
