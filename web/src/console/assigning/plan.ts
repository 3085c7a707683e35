// Turning the organiser's wish into changes to the judges' lists.
import type { Change } from "../../event/protocol";
import type { EventState } from "../log";
import { type JudgeProgress, progressOf } from "../progress";
import { assign, type Assignee } from "./assign";
import { noShows } from "./notes";

export interface Wish {
  /** A top-up keeps what is due. Otherwise only the cards that were given stay. */
  isTopUp: boolean;
  times: number;
  /** Undefined for all of them. */
  contest?: string;
  /** Judges who are given nothing new. */
  absent: Set<string>;
  mayMove: boolean;
  seed: number;
}

export interface Plan {
  changes: Change[];
  /** How many entries each judge who takes part will have, in the contests that were planned. */
  loads: number[];
  /** How many times an entry joins a judge's list, and how many times one leaves. */
  added: number;
  dropped: number;
  short: string[];
  /** Whether some contest falls into groups that share no judge. */
  isSplit: boolean;
}

/** Until it has, a new judge marks everything. */
export function hasAssignments(event: EventState): boolean {
  const gone = noShows(event);
  return event.all("judge").some(({ id, value }) => value.entries && !value.isSetAside && !gone.has(id));
}

function assigneeOf({ value, due, marked, abstained }: JudgeProgress, keepsDue: boolean, isOpen: boolean): Assignee {
  return {
    fixed: [...marked],
    held: keepsDue ? due : [],
    barred: [...value.conflicts, ...abstained],
    otherLoad: 0,
    isOpen: isOpen && !(keepsDue && value.entries === null),
  };
}

/** Each contest is shared out by itself, since its entries are compared only with one another. */
function planFor(
  event: EventState,
  wanted: Map<string, number>,
  assignee: (judge: JudgeProgress) => Assignee,
  { mayMove, seed }: Pick<Wish, "mayMove" | "seed">,
): Plan {
  const progress = progressOf(event);
  const judges = progress.judges.filter(({ value }) => !value.isSetAside);
  const assignees = judges.map(assignee);
  const lists = judges.map((): string[] => []);
  const plan: Plan = { changes: [], loads: [], added: 0, dropped: 0, short: [], isSplit: false };
  const contests = new Map<string, Map<string, number>>();
  for (const [id, times] of wanted) {
    const contest = progress.entries.get(id)?.contest ?? "";
    contests.set(contest, (contests.get(contest) ?? new Map<string, number>()).set(id, times));
  }

  // A judge's load is what has been planned so far, and what the judge already has in the contests still to come.
  const toCome = new Set(wanted.keys());
  for (const contest of contests.values()) {
    for (const id of contest.keys()) toCome.delete(id);
    const loaded = assignees.map((own, at) => {
      const later = new Set([...own.fixed, ...own.held].filter((id) => toCome.has(id)));
      return { ...own, otherLoad: (lists[at]?.length ?? 0) + later.size };
    });
    const shares = assign({ wanted: contest, judges: loaded, mayMove, seed: seed++ });
    shares.lists.forEach((list, at) => lists[at]?.push(...list));
    plan.short.push(...shares.short);
    plan.isSplit ||= shares.groupCount > 1;
  }

  judges.forEach(({ id, value, due, marked, abstained }, at) => {
    const list = lists[at] ?? [];
    const planned = new Set([...list, ...abstained]);
    const before = value.entries ?? due;
    // What stays keeps its place, so that nobody's next entry changes under their thumb.
    const held = new Set(assignees[at]?.held);
    const stays = (entry: string): boolean =>
      wanted.has(entry)
        ? planned.has(entry) && (held.has(entry) || marked.has(entry) || abstained.has(entry))
        : progress.entries.has(entry);
    const kept = new Set(before.filter(stays));
    const entries = [...kept, ...list.filter((entry) => !kept.has(entry) && !marked.has(entry))];
    const [had, has] = [new Set(before), new Set(entries)];
    if (assignees[at]?.isOpen) plan.loads.push(list.length);
    plan.added += entries.filter((entry) => !had.has(entry)).length;
    plan.dropped += due.filter((entry) => !has.has(entry)).length;
    const endsEverything = value.entries === null && held.size === 0 && wanted.size > 0;
    if (endsEverything || entries.join() !== before.join())
      plan.changes.push(event.change("judge", id, { ...value, entries }));
  });
  return plan;
}

export function planAssigning(event: EventState, wish: Wish): Plan {
  const entries = [...progressOf(event).entries.values()].filter(
    ({ value, contest }) => !value.isWithdrawn && (wish.contest ?? contest) === contest,
  );
  const wanted = new Map(entries.map(({ id }) => [id, wish.times]));
  return planFor(event, wanted, (judge) => assigneeOf(judge, wish.isTopUp, !wish.absent.has(judge.id)), wish);
}

/** Each entry that the judge has not marked goes to one other judge, and nothing else changes. */
export function planNoShow(event: EventState, judgeId: string, seed: number): Plan {
  const { entries, judges } = progressOf(event);
  const left = new Set(judges.find(({ id }) => id === judgeId)?.unmarked);
  const active = [...entries.values()].filter(({ value }) => !value.isWithdrawn);
  const wanted = new Map(active.map(({ id, marks, awaited }) => [id, left.has(id) ? marks + awaited : 0]));
  const gone = noShows(event).add(judgeId);
  const assignee = (judge: JudgeProgress): Assignee => assigneeOf(judge, judge.id !== judgeId, !gone.has(judge.id));
  const plan = planFor(event, wanted, assignee, { mayMove: false, seed });
  plan.changes.sort((a, b) => Number(b.id === judgeId) - Number(a.id === judgeId));
  return plan;
}
