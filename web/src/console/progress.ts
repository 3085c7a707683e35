// Which cards count, and how far each judge and each entry has come. It follows the server's rules for the sheet.
import { readCells } from "../event/cells";
import type { Card, Entry, Setup } from "../event/protocol";
import type { EventState, Held } from "./log";
import { foldKey } from "./names";

/** A judge is behind whose share of the work done is this far below the middle judge's. */
const LAG = 0.25;

export interface JudgeProgress extends Held<"judge"> {
  /** The entries that are the judge's to mark, in order, whether they are done or not. */
  due: string[];
  /** Those of them that have no card. */
  unmarked: string[];
  /** How many of them have a whole card or an abstention. */
  done: number;
  /** Every entry with a card or an abstention from the judge, due or not. */
  marked: Set<string>;
  abstained: Set<string>;
  cardCount: number;
  /** When the judge's own link last sent something. */
  heardAt?: number;
  isBehind: boolean;
}

export interface EntryProgress extends Held<"entry"> {
  /** The first spelling of its contest; "" where the event has none. */
  contest: string;
  /** Its name, with its contest where the event has several. */
  label: string;
  /** Its rows in the sheet. */
  marks: number;
  /** The judges who have yet to mark it. */
  awaited: number;
  hasCards: boolean;
  /** It has fewer marks than most in its contest. */
  hasFewer: boolean;
}

export interface Progress {
  judges: JudgeProgress[];
  entries: Map<string, EntryProgress>;
  contests: string[];
}

export function judgeWord({ kind }: Setup): string {
  return kind === "card" ? "judge" : "scorekeeper";
}

/** Why the card is in no sheet. */
export function whyLeftOut(event: EventState, card: Card): string | undefined {
  const { kind, rounds } = event.setup;
  const judge = event.get("judge", card.judge);
  if ([card.entry, card.opponent].some((id) => event.get("entry", id)?.isWithdrawn)) return "Entry withdrawn";
  if (judge?.isSetAside) return "Judge set aside";
  if (kind === "card" && judge?.conflicts.includes(card.entry)) return "Conflict of interest";
  if (kind === "round" && !rounds.some(({ id }) => id === card.round)) return "Round removed";
  return card.isAbstention ? "Abstained" : undefined;
}

/** The labels of the required fields that it lacks. Such a card is in the sheet, with blanks, and is still waited for. */
export function lacking({ fields }: Setup, card: Card): string[] {
  if (card.isAbstention) return [];
  return fields.filter(({ id, isRequired }) => isRequired && !card.cells[id]?.trim()).map(({ label }) => label);
}

/** The labels of the fields whose answers the form, as it is now, would refuse. They count all the same. */
export function offTheForm({ fields }: Setup, card: Card): string[] {
  const { faults } = readCells(fields, card.cells);
  return fields.filter(({ id }) => card.cells[id]?.trim() && faults[id]).map(({ label }) => label);
}

export function middleOf(values: number[]): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

function entriesOf(event: EventState): Pick<Progress, "entries" | "contests"> {
  const { contestLabel } = event.setup;
  const spellings = new Map<string, string>();
  const spell = ({ contest }: Entry): string => {
    const key = contestLabel ? foldKey(contest) : "";
    if (!spellings.has(key)) spellings.set(key, key && contest);
    return spellings.get(key) ?? "";
  };
  const spelt = event.all("entry").map((held) => ({ ...held, contest: spell(held.value) }));
  const entries = spelt.map((own): [string, EntryProgress] => {
    const label = spellings.size > 1 ? `${own.value.name} (${contestName(event.setup, own.contest)})` : own.value.name;
    return [own.id, { ...own, label, marks: 0, awaited: 0, hasCards: false, hasFewer: false }];
  });
  return { entries: new Map(entries), contests: [...spellings.values()] };
}

/** "Week 3" for the contest "3", and for "Week 3". */
export function contestName({ contestLabel }: Setup, contest: string): string {
  if (contest === "") return `no ${contestLabel}`;
  return /^\d+$/.test(contest) ? `${contestLabel} ${contest}` : contest;
}

function judgesOf(event: EventState, entries: Progress["entries"]): JudgeProgress[] {
  const cards = new Map(event.all("judge").map(({ id }): [string, Card[]] => [id, []]));
  for (const { value } of event.all("card")) cards.get(value.judge)?.push(value);
  const heard = new Map(event.steps.map(({ author, time }) => [author, time]));
  return event.all("judge").map((held) => {
    const own = cards.get(held.id) ?? [];
    const entriesWith = (test: (card: Card) => boolean): Set<string> =>
      new Set(own.filter(test).map((card) => card.entry));
    const [marked, abstained] = [entriesWith((card) => !card.isAbstention), entriesWith((card) => card.isAbstention)];
    const whole = entriesWith((card) => lacking(event.setup, card).length === 0);
    const conflicts = new Set(held.value.conflicts);
    const listed = event.setup.kind === "card" && !held.value.isSetAside ? (held.value.entries ?? entries.keys()) : [];
    const due = [...listed].filter((id) => entries.get(id)?.value.isWithdrawn === false && !conflicts.has(id));
    return {
      ...{ ...held, due, marked, abstained, cardCount: own.length, heardAt: heard.get(held.id), isBehind: false },
      unmarked: due.filter((id) => !marked.has(id) && !abstained.has(id)),
      done: due.filter((id) => whole.has(id)).length,
    };
  });
}

function workOut(event: EventState): Progress {
  const { entries, contests } = entriesOf(event);
  const judges = judgesOf(event, entries);
  for (const { value } of event.all("card"))
    for (const entry of [entries.get(value.entry), entries.get(value.opponent)]) {
      if (!entry) continue;
      entry.hasCards = true;
      if (!whyLeftOut(event, value)) entry.marks++;
    }
  for (const id of judges.flatMap(({ unmarked }) => unmarked)) (entries.get(id) as EntryProgress).awaited++;

  const working = judges.filter(({ due }) => due.length > 0);
  const usualShare = middleOf(working.map(({ done, due }) => done / due.length));
  for (const judge of working) judge.isBehind = judge.done / judge.due.length <= usualShare - LAG;
  for (const contest of contests) {
    const field = [...entries.values()].filter((entry) => entry.contest === contest && !entry.value.isWithdrawn);
    const usual = middleOf(field.map(({ marks }) => marks));
    for (const entry of field) entry.hasFewer = entry.marks < usual;
  }
  return { judges, entries, contests };
}

const known = new WeakMap<EventState, Progress>();

export function progressOf(event: EventState): Progress {
  const progress = known.get(event) ?? workOut(event);
  known.set(event, progress);
  return progress;
}
