// An event as its log leaves it.
import type { Change, Kind, LoggedStep, Records } from "../event/protocol";

export interface Held<K extends Kind> {
  id: string;
  /** The id of the step that last changed it. */
  base: string;
  value: Records[K];
}

/** A record that has been removed has no value, and keeps its place and its base. */
type Versions = { [K in Kind]: Map<string, { base: string; value: Records[K] | null }> };

/** It never changes. A longer log makes a new one. */
export class EventState {
  private readonly versions: Versions = {
    ...{ entry: new Map(), judge: new Map(), card: new Map(), link: new Map() },
    ...{ setup: new Map(), rules: new Map(), judging: new Map(), board: new Map(), feedback: new Map() },
  };

  constructor(
    readonly id: string,
    readonly steps: LoggedStep[],
  ) {
    for (const step of steps)
      for (const { kind, id, value } of step.changes)
        (this.versions[kind] as Map<string, unknown>).set(id, { base: step.id, value });
  }

  /** The number of its last step. */
  get last(): number {
    return this.steps.at(-1)?.number ?? 0;
  }

  /** In the order in which they were added. */
  all<K extends Kind>(kind: K): Held<K>[] {
    return [...this.versions[kind]].flatMap(([id, { base, value }]) => (value ? [{ id, base, value }] : []));
  }

  /** Without an id, the one that has the event's. */
  get<K extends Kind>(kind: K, id = this.id): Records[K] | undefined {
    return this.versions[kind].get(id)?.value ?? undefined;
  }

  get setup(): Records["setup"] {
    return this.get("setup") as Records["setup"];
  }

  get isJudgingOpen(): boolean {
    return this.get("judging")?.isOpen ?? true;
  }

  get showing(): Records["board"] {
    return this.get("board") ?? { shows: "nothing" };
  }

  /** What keeps the entrants from reading their places, where they would otherwise be let. */
  get holdingBackFeedback(): Change[] {
    return this.get("feedback")?.isReleased ? [this.change("feedback", this.id, { isReleased: false })] : [];
  }

  /** A change that is refused if the record is no longer as it is here. So an editor keeps the state that it opened on. */
  change<K extends Kind>(kind: K, id: string, value: Records[K] | null): Change {
    return { kind, id, base: this.versions[kind].get(id)?.base ?? "", value } as Change;
  }
}
