// The log as the history tells it: each step with what its records were before, and a reveal's slides as one.
import type { Change, Kind, LoggedStep, Records } from "../../event/protocol";
import type { EventState } from "../log";

export type Difference = {
  [K in Kind]: { kind: K; id: string; before: Records[K] | null; after: Records[K] | null };
}[Kind];

export interface Moment {
  step: LoggedStep;
  differences: Difference[];
  /** How many slides of a reveal it stands for; 0 for any other step. */
  slides: number;
}

/** The oldest comes first. */
export function momentsOf(steps: LoggedStep[]): Moment[] {
  const values = new Map<string, unknown>();
  const moments: Moment[] = [];
  for (const step of steps) {
    const differences = step.changes.map(({ kind, id, value }) => {
      const before = values.get(kind + id) ?? null;
      values.set(kind + id, value);
      return { kind, id, before, after: value } as Difference;
    });
    const isSlide = differences.every((own) => own.kind === "board" && own.after?.shows === "reveal");
    const last = moments.at(-1);
    if (isSlide && last?.slides) last.slides++;
    else moments.push({ step, differences, slides: Number(isSlide) });
  }
  return moments;
}

/** A revoked link is gone for good. Going back on what the Board tab controls could show what has been kept a secret. */
export function canBeUndone({ differences }: Moment): boolean {
  const final: Kind[] = ["link", "board", "judging", "feedback"];
  return differences.every(({ kind, before }) => !final.includes(kind) && (kind !== "setup" || before));
}

/** Whether a later step has left one of its records otherwise. One that has itself been undone has not. */
export function isOvertaken({ differences }: Moment, event: EventState): boolean {
  return differences.some(
    ({ kind, id, after }) => JSON.stringify(event.get(kind, id) ?? null) !== JSON.stringify(after),
  );
}

export function undoingOf({ differences }: Moment, event: EventState): Change[] {
  return differences.map(({ kind, id, before }) => event.change(kind, id, before));
}
