// What the front end asks of the engine, and what it gets back. app/ answers it, on both hosts.

/** A file that the engine has been given under `id`, which is 32 hex digits that the front end chose. */
export interface FileReference {
  id: string;
  name: string;
}

/** All that a result depends on. */
export interface Job {
  /** The text of the rules file. Diagnostics call it RULES_NAME. */
  rules: string;
  /** Read as one sheet. */
  sheets: FileReference[];
  /** For `lookup` and `roster`, which find one by the last part of the path that the rules give. */
  tables: FileReference[];
  /** Earlier standings, for `was` and `move`. */
  since?: FileReference;
}

export const RULES_NAME = "rules";

/** podium_diagnostic, with "" and 0 for what does not apply. */
export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  file: string;
  tab: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: string;
  advice: string;
  details: string;
  cures: string[];
  facts: Record<string, string>;
  lines: number[];
}

/**
 * What any request may get in place of its reply. Beside the library's codes there are two of the workbench's:
 * "missing-file", whose fact `id` must be given again, and "missing-table", whose fact `file` the user must add.
 */
export interface Failure {
  diagnostics: Diagnostic[];
  unlisted: number;
}

export interface About {
  version: string;
  /** The most that one file may have. */
  fileBytesLimit: number;
  functions: { name: string; parameters: string[]; summary: string; example: string }[];
  builtIns: { name: string; rules: string }[];
}

/** Part of one file as podium reads it under the job's rules, or under none if those do not compile. */
export interface Preview {
  tab: string;
  tabs: { name: string; isHidden: boolean }[];
  headerLine: number;
  columns: { name: string; isNumeric: boolean }[];
  /** How many can be asked for, which is at most the first 100,000. */
  rowCount: number;
  hasMoreRows: boolean;
  /** The number of the first of `rows`, from 0. */
  from: number;
  rows: { line: number; cells: string[] }[];
  diagnostics: Diagnostic[];
}

export type ContestKind = "panel" | "league" | "race" | "ballot" | "totals" | "formula";

export interface Proposal {
  kind: ContestKind;
  rules: string;
}

export interface BoardColumn {
  label: string;
  role: "place" | "name" | "criterion" | "shown" | "prize" | "amount" | "was" | "move";
  isFigure: boolean;
}

export interface BoardContest {
  /** "" where the rules have no contests. */
  name: string;
  firstRow: number;
  rowCount: number;
  /** The numbers of the board's columns that it has. */
  columns: number[];
}

/** A prize with its winners, or where the rules have no prizes, one place on a podium. */
export interface Honour {
  contest: number;
  /** "Track: Climate", or "" for a place. */
  prize: string;
  /** `rank` is "1", "=2", or "" where the winners have no order. `amount` may be "". */
  winners: { name: string; rank: string; amount: string }[];
}

/** The standings as people read them, but for their rows. */
export interface Board {
  title: string;
  columns: BoardColumn[];
  rowCount: number;
  /** The first 1,000, of `contestCount`. */
  contests: BoardContest[];
  contestCount: number;
  /** In the order of the results page; the first 1,000 winners. */
  honours: Honour[];
}

export interface BoardRow {
  contest: number;
  /** One for each of the board's columns. */
  cells: string[];
  /** The tie-break that decided, or why it has no place. It may be "". */
  note: string;
  /** 1, 2 or 3, or else 0. */
  medal: number;
  /** Where the bar of the first criterion starts and how long it is, from 0 to 1; null where it has none. */
  bar: [number, number] | null;
}

/** The part of `podium audit --to json` that the front end reads. */
export interface Audit {
  prize_findings: number;
  findings: {
    code: string;
    kind: "fault" | "closeness";
    could_change_prize: boolean;
    contest: Record<string, string>;
    entries: Record<string, string>[];
    message: string;
  }[];
}

export type Download = "page" | "details" | "xlsx" | "csv" | "feedback" | "certificates" | "all-certificates" | "audit";

/** Each is sent as JSON, with its key as the member `ask`. */
export interface Asks {
  about: { request: object; reply: About };
  /** With `line`, the rows begin a few before the first that is on or after it. */
  preview: { request: { job: Job; file: FileReference; from: number; count: number; line?: number }; reply: Preview };
  /** From the job's first sheet, under the `read` statements of its rules. With no `kind`, the engine chooses. */
  propose: { request: { job: Job; kind?: ContestKind }; reply: Proposal };
  /** `rows` are the first `count`. The standings are kept for the next requests with the same job. */
  rank: { request: { job: Job; count: number }; reply: { board: Board; rows: BoardRow[]; warnings: Diagnostic[] } };
  rows: { request: { job: Job; from: number; count: number }; reply: { rows: BoardRow[] } };
  /** The numbers of the first 100 rows whose names have the text in them, whatever its case. */
  find: { request: { job: Job; text: string }; reply: { rows: number[] } };
  /** An HTML fragment, escaped by the library, for a row of the board beside its neighbours or beside `other`. */
  explain: { request: { job: Job; row: number; other?: number }; reply: { html: string } };
  audit: { request: { job: Job }; reply: Audit };
  /** The reply is the file's bytes. */
  download: { request: { job: Job; what: Download }; reply: Uint8Array };
}
