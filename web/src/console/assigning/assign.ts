// Sharing out the entries of one contest among the judges. The same task and seed always give the same lists.
import { BARRED, connect, evenOut, fill, FIXED, groupsOf, HELD, NEW, type Seat, stagger } from "./panels";

export interface Assignee {
  /** Entries that stay with the judge whatever happens, such as those that are marked. */
  fixed: string[];
  /** Entries that are due, in order. They stay unless the loads are evened out. */
  held: string[];
  barred: string[];
  /** Work from elsewhere that counts towards the load. */
  otherLoad: number;
  /** Whether the judge's list may change. */
  isOpen: boolean;
}

export interface Sharing {
  /** How many judges each entry should have. Judges walk past the entries in this order. */
  wanted: Map<string, number>;
  judges: Assignee[];
  /** Whether held entries may go to another judge, to even out the loads. */
  mayMove: boolean;
  seed: number;
}

export interface Shares {
  /** For each judge: the fixed entries, the held ones that stay, and then the new. */
  lists: string[][];
  /** Entries for which too few judges are left. */
  short: string[];
  /** How many groups of entries share no judge. `calibrate` can compare entries only within one. */
  groupCount: number;
}

/** Mulberry32, which gives numbers from 0 up to 1. */
export function seeded(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

function seatOf({ fixed, held, barred, otherLoad, isOpen }: Assignee, numbers: Map<string, number>): Seat {
  const ties = new Uint8Array(numbers.size);
  const tie = (ids: string[], kind: number): number[] =>
    ids.flatMap((id) => {
      const entry = numbers.get(id);
      if (entry === undefined || ties[entry]) return [];
      ties[entry] = kind;
      return [entry];
    });
  tie(barred, BARRED);
  return { ties, list: [...tie(fixed, FIXED), ...tie(held, HELD)], otherLoad, isOpen };
}

export function assign({ wanted, judges, mayMove, seed }: Sharing): Shares {
  const ids = [...wanted.keys()];
  const numbers = new Map(ids.map((id, entry) => [id, entry]));
  const seats = judges.map((judge) => seatOf(judge, numbers));
  const random = seeded(seed);
  const lots = ids.map((_, entry) => ({ entry, lot: random() })).sort((a, b) => a.lot - b.lot);
  const order = lots.map(({ entry }) => entry);

  fill(seats, [...wanted.values()], order, random);
  evenOut(seats, NEW);
  if (mayMove) evenOut(seats, HELD);
  connect(seats);
  stagger(seats, ids.length);

  const sizeOf = (entry: number): number => seats.filter((seat) => (seat.ties[entry] ?? 0) >= FIXED).length;
  return {
    lists: seats.map((seat) => seat.list.flatMap((entry) => ids[entry] ?? [])),
    short: ids.filter((id, entry) => sizeOf(entry) < (wanted.get(id) ?? 0)),
    groupCount: groupsOf(seats).count,
  };
}
