// What the pages of an event and the server say to each other. server/event answers it, and docs/server.md has the
// routes. The records and the steps are also a stored format: the data file holds them as they are here.
//
// An event is a log of steps. Each step sets or removes some records, and nothing in the log is ever changed. Every id
// is 32 hex digits that the sender chose.
import type { Board, BoardRow } from "../engine/protocol";
import type { Slide } from "../handouts/slides";

/** Its `label` heads a column of the sheet. A card's cell for it is text, and "" or absent where it is blank. */
export type Field = { id: string; label: string; isRequired: boolean; hint?: string } & (
  | { type: "number"; min: number; max: number; step: number } // The cell is like -12 or 7.5, and a multiple of `step`.
  | { type: "choice"; choices: string[] }
  | { type: "text" } // Up to 2,000 characters.
);

/**
 * The sheet's columns are `contestLabel` if there is one, those of the kind, and then the fields:
 *
 *   card    `entryLabel`, Judge     A judge marks an entry, once.
 *   round   `entryLabel`, Round     An entry has one score for each round, whoever sends it.
 *   match   Date, Home, Away        Two entries meet.
 *
 * The roster's columns are `contestLabel` if there is one, `entryLabel`, and then the details.
 */
export interface Setup {
  title: string;
  /** It cannot change once there is a card. */
  kind: "card" | "round" | "match";
  entryLabel: string;
  /** Such as "Week" or "Division"; "" where the event is one contest. */
  contestLabel: string;
  fields: Field[];
  rounds: { id: string; name: string }[];
  /** What else is known of an entry, such as its track or its table. Judges see those that are shown. */
  details: { id: string; label: string; isShown: boolean }[];
}

export const SHEET_NAME = "marks.csv";
export const ROSTER_NAME = "entries.csv";

/** No two in a contest share a name. One that is withdrawn leaves the roster, and its cards leave the sheet. */
export interface Entry {
  name: string;
  contest: string;
  /** By the detail's id. */
  details: Record<string, string>;
  isWithdrawn: boolean;
}

/** A judge or a scorekeeper. No two share a name. */
export interface Judge {
  name: string;
  /** The entries to mark, in order; null for all of them. Only the kind "card" heeds this and `conflicts`. */
  entries: string[] | null;
  /** Entries that the judge must not mark. A card for one is refused, and one that was there leaves the sheet. */
  conflicts: string[];
  /** None of the judge's cards is in the sheet, none is waited for, and no new one is taken from the judge's link. */
  isSetAside: boolean;
}

/** A row of the sheet. No two have the same entries, round and, for the kind "card", judge. */
export interface Card {
  /** "" for a round or a match that the organiser typed in. */
  judge: string;
  entry: string;
  /** The away side of a match; otherwise "". */
  opponent: string;
  /** A round's id, a match's date as 2026-04-04, or "". */
  round: string;
  /** By the field's id. The cells of a field that has gone are kept, and are in no sheet. */
  cells: Record<string, string>;
  /** It needs no cells, is in no sheet, and is no longer waited for. */
  isAbstention: boolean;
  /** The sides did meet more than once on that day. */
  isRepeat: boolean;
}

/** A frozen board is a ranking of the log up to and with the step numbered `at`. */
export type Showing =
  | { shows: "nothing" }
  | { shows: "live" }
  | { shows: "frozen"; at: number }
  | { shows: "reveal"; slide: Slide; number: number };

/** The value of each kind of record. */
export interface Records {
  entry: Entry;
  judge: Judge;
  card: Card;
  // An event has one of each of these at most, and its id is the event's. It always has a setup.
  setup: Setup;
  rules: { text: string };
  /** Without one, judging is open. */
  judging: { isOpen: boolean };
  /** Without one, the board shows nothing. */
  board: Showing;
  /** Entrants can read theirs while it is released, judging is closed, and the board is neither frozen nor revealing. */
  feedback: { isReleased: boolean };
  /** Its id is a judge's, an entry's, or for the board the event's. Setting it revokes that link, and makes a new one. */
  link: Record<string, never>;
}

export type Kind = keyof Records;

/** A value of null removes the record. An entry or a judge that has cards cannot be removed. */
export type Change<K extends Kind = Kind> = {
  [One in K]: {
    kind: One;
    id: string;
    /** The id of the step that last set or removed the record, as far as the sender knows; "" if none has. */
    base: string;
    value: Records[One] | null;
  };
}[K];

/**
 * It is taken whole or not at all. Sending it again is safe, and gets the same answer, so a step that has been sent must
 * never be altered. A judge's step has one change, to a card of that judge's.
 *
 * A refusal is a Failure. With the status 429 or one from 500 up, the same step may pass later. The others are:
 *
 *   401 bad-link         The link has been revoked.
 *   404 not-found        The event is not there.
 *   409 conflict         A record has changed since its `base`.
 *   409 twice            Another card is there for the same thing, or another entry or judge has the name.
 *   409 judging-closed   Only for a judge's link. The organiser can still correct a card.
 *   409 not-yours        The judge has a conflict, was never given that entry, or has been set aside.
 *   409 has-cards        It would remove an entry or a judge that has cards, or change the kind of the event.
 *   422 bad-mark         The form or the rules' `check` refuses a card. The fact `field` may have a field's id.
 *   422 bad-step         It is malformed, or past a limit.
 */
export interface Step {
  id: string;
  /** What it does, for the history, such as "Added 60 entries". A judge's is "". */
  note: string;
  /** The id of the step that it undoes, or "". The cards that it brings back are not held to the form or the rules. */
  undoes: string;
  changes: Change[];
}

export interface LoggedStep extends Omit<Step, "changes"> {
  /** A later step has a higher one. */
  number: number;
  /** A judge's id, or "" for the organiser. */
  author: string;
  /** In milliseconds since 1970. */
  time: number;
  changes: { [K in Kind]: Omit<Change<K>, "base"> }[Kind][];
}

// ---- For the organiser ----

export interface EventList {
  /** The latest to have changed comes first. */
  events: { id: string; title: string; time: number }[];
  /** Where phones can reach the server, such as "http://192.168.1.20:7636". None while it serves this machine alone. */
  origins: string[];
}

export interface Log {
  /** The id of the step that they come after; "" if the event has none with that number. */
  follows: string;
  steps: LoggedStep[];
  hasMore: boolean;
}

/** The key of each link, by the id of its judge or entry. The board's is under the event's id. */
export type Keys = Record<string, string>;

/** A link opens the page at this path, with #key=KEY after it. */
export const GUEST_PATH = "go";

/** `podium rank` gives the board's standings from these three files. */
export interface Export {
  /** The number of the last step that is in it. */
  last: number;
  rules: string;
  sheet: string;
  roster: string;
  awaited: Awaited;
}

/** Why standings are provisional. */
export interface Awaited {
  /** Cards that are expected and have not come, or that lack a required field. */
  cards: number;
  /** Entries that are in no row of the sheet. */
  entries: number;
}

// ---- For the others ----

export interface LinkRole {
  role: "organiser" | "judge" | "entrant" | "board";
}

export interface JudgeView {
  /** The judge's id, which stays the same under a new link. */
  id: string;
  name: string;
  isOpen: boolean;
  isSetAside: boolean;
  /** Its details are those that are shown. */
  setup: Setup;
  /** Those that are due, in order, and then any other for which the judge has a card. */
  entries: (Omit<Entry, "isWithdrawn"> & { id: string; isDue: boolean })[];
  cards: { id: string; base: string; value: Card }[];
  /** The rounds for which someone else has sent an entry's score. */
  taken: { entry: string; round: string }[];
}

/** All that the public is told. */
export type BoardView = { title: string } & (
  | { shows: "nothing" }
  | { shows: "reveal"; slide: Slide }
  | {
      shows: "live" | "frozen";
      isJudgingOpen: boolean;
      awaited: Awaited;
      /** The rules stop on the latest marks, so `result` is the last good one. */
      isBehind: boolean;
      /** The first 5,000 rows; null until there has been a good one. */
      result: { board: Board; rows: BoardRow[] } | null;
    }
);

/** Whole web pages with no script, and none until feedback is released. An entry may have one in each contest. */
export interface FeedbackView {
  title: string;
  name: string;
  isReleased: boolean;
  pages: string[];
}
