// Who marks what, as a graph of judges and entries. Both go by their numbers here.

/** What an entry is to a judge. An assignment that is HELD moves only to even out the loads, and one that is NEW freely. */
export const [FREE, BARRED, FIXED, HELD, NEW] = [0, 1, 2, 3, 4];

export interface Seat {
  /** What each entry is to this judge. */
  ties: Uint8Array;
  /** The entries that are FIXED, HELD or NEW, in order. */
  list: number[];
  /** Work from elsewhere that counts towards the load. */
  otherLoad: number;
  /** Whether the list may change. */
  isOpen: boolean;
}

function loadOf(seat: Seat): number {
  return seat.list.length + seat.otherLoad;
}

function canTake(seat: Seat, entry: number): boolean {
  return seat.isOpen && seat.ties[entry] === FREE;
}

function give(seat: Seat, entry: number): void {
  seat.ties[entry] = NEW;
  seat.list.push(entry);
}

function move(entry: number, from: Seat, to: Seat): void {
  from.ties[entry] = FREE;
  from.list.splice(from.list.indexOf(entry), 1);
  give(to, entry);
}

/** Each place goes to the least loaded judge, and among those to the one who has sat least with the rest of the panel. */
export function fill(seats: Seat[], wanted: number[], order: number[], random: () => number): void {
  const count = seats.length;
  const meetings = new Uint16Array(count * count);
  const panels = wanted.map((): number[] => []);
  const join = (panel: number[], judge: number): void => {
    for (const other of panel)
      meetings[judge * count + other] = meetings[other * count + judge] = (meetings[judge * count + other] ?? 0) + 1;
    panel.push(judge);
  };
  seats.forEach((seat, judge) => seat.list.forEach((entry) => join(panels[entry] ?? [], judge)));

  for (const entry of order) {
    const panel = panels[entry] ?? [];
    const familiarity = seats.map(random);
    for (let counted = 0; panel.length < (wanted[entry] ?? 0);) {
      for (const member of panel.slice(counted))
        familiarity.forEach((sum, judge) => (familiarity[judge] = sum + (meetings[member * count + judge] ?? 0)));
      counted = panel.length;
      let [best, least] = [-1, Infinity];
      seats.forEach((seat, judge) => {
        // No familiarity can outweigh one entry of load.
        const cost = loadOf(seat) * 2 ** 24 + (familiarity[judge] ?? 0);
        if (cost < least && canTake(seat, entry)) [best, least] = [judge, cost];
      });
      const seat = seats[best];
      if (!seat) break;
      give(seat, entry);
      join(panel, best);
    }
  }
}

/**
 * Passes one entry's worth of load from a busiest judge to one with at least two fewer, by the shortest chain of moves.
 * Where there is no such chain, it returns the judges that it reached, whose loads cannot be bettered.
 */
function relieve(seats: Seat[], loosest: number): Seat[] {
  const most = Math.max(...seats.map(loadOf));
  const reached = new Map<Seat, { entry: number; from: Seat } | undefined>();
  for (const seat of seats) if (loadOf(seat) === most) reached.set(seat, undefined);
  const lightestFirst = [...seats].sort((a, b) => loadOf(a) - loadOf(b));
  const tried = new Set<number>();
  for (const from of reached.keys())
    // The end of a list is what its judge is least likely to be marking now.
    for (const entry of [...from.list].reverse()) {
      if ((from.ties[entry] ?? FREE) < loosest || tried.has(entry)) continue;
      tried.add(entry);
      for (let to of lightestFirst) {
        if (!canTake(to, entry) || reached.has(to)) continue;
        reached.set(to, { entry, from });
        if (loadOf(to) > most - 2) continue;
        for (let link; (link = reached.get(to)); to = link.from) move(link.entry, link.from, to);
        return [];
      }
    }
  return [...reached.keys()];
}

/** Makes the loads as even as they can be, by moving what is NEW, and with `loosest` HELD also what is held. */
export function evenOut(seats: Seat[], loosest: number): void {
  for (let rest = seats.filter((seat) => seat.isOpen); rest.length > 1;) {
    const settled = new Set(relieve(rest, loosest));
    rest = rest.filter((seat) => !settled.has(seat));
  }
}

interface Link {
  seat: Seat;
  entry: number;
}

/** The groups of entries that share no judge, and the NEW links that a group can spare without falling apart. */
export function groupsOf(seats: Seat[]): { count: number; groupOf: (entry: number) => number; spare: Link[] } {
  const parents = new Map<number, number>();
  const groupOf = (node: number): number => {
    let root = node;
    for (let parent; (parent = parents.get(root)) !== undefined;) root = parent;
    if (root !== node) parents.set(node, root);
    return root;
  };
  const spare: Link[] = [];
  for (const isNew of [false, true])
    seats.forEach((seat, judge) => {
      for (const entry of seat.list.filter((own) => (seat.ties[own] === NEW) === isNew)) {
        const [a, b] = [groupOf(-1 - judge), groupOf(entry)];
        if (a !== b) parents.set(a, b);
        else if (isNew) spare.push({ seat, entry });
      }
    });
  return { count: new Set(seats.flatMap((seat) => seat.list.slice(0, 1).map(groupOf))).size, groupOf, spare };
}

/** Swapping a spare link with any link of another group joins the two, and changes no load and no panel's size. */
function joinTwo(seats: Seat[]): boolean {
  const { count, groupOf, spare } = groupsOf(seats);
  for (const own of count > 1 ? spare : [])
    for (const seat of seats) {
      if (!canTake(seat, own.entry) || groupOf(seat.list[0] ?? own.entry) === groupOf(own.entry)) continue;
      const entry = seat.list.find((other) => seat.ties[other] === NEW && canTake(own.seat, other));
      if (entry === undefined) continue;
      move(own.entry, own.seat, seat);
      move(entry, seat, own.seat);
      return true;
    }
  return false;
}

export function connect(seats: Seat[]): void {
  while (joinTwo(seats));
}

/** Judges drift apart after their first few entries, whatever is planned. */
const TURNS_PLANNED = 12;

/** New entries follow the others as a round trip in the entries' own order, from where the fewest judges will be. */
export function stagger(seats: Seat[], entryCount: number): void {
  const visits = new Uint16Array(TURNS_PLANNED * entryCount);
  const slotsOf = (entries: number[], firstTurn: number): number[] =>
    entries.slice(0, Math.max(0, TURNS_PLANNED - firstTurn)).map((entry, at) => (firstTurn + at) * entryCount + entry);
  const book = (slots: number[]): void => slots.forEach((slot) => (visits[slot] = (visits[slot] ?? 0) + 1));
  const tied = (seat: Seat, tie: number): number[] => seat.list.filter((entry) => seat.ties[entry] === tie);
  for (const seat of seats) book(slotsOf(tied(seat, HELD), 0));

  for (const seat of seats) {
    const [held, added] = [tied(seat, HELD), tied(seat, NEW).sort((a, b) => a - b)];
    const twice = [...added, ...added];
    const slotsFrom = (start: number): number[] =>
      slotsOf(twice.slice(start, start + Math.min(added.length, TURNS_PLANNED)), held.length);
    // A crowd at the first table is worse than any number of later meetings.
    const crowds = added.map((_, start) =>
      slotsFrom(start).reduce((sum, slot) => sum + (visits[slot] ?? 0) * (slot < entryCount ? 2 ** 16 : 1), 0),
    );
    const start = Math.max(0, crowds.indexOf(Math.min(...crowds)));
    book(slotsFrom(start));
    seat.list = [...seat.list.filter((entry) => seat.ties[entry] !== NEW), ...twice.slice(start, start + added.length)];
  }
}
