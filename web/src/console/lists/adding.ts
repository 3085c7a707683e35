// What a list's columns are for, and what adding it would do.
import { randomId } from "../../engine/host";
import type { Change, Setup } from "../../event/protocol";
import { foldName } from "../../rules/quoting";
import { counted } from "../../ui/words";
import { hasAssignments } from "../assigning/plan";
import type { EventState } from "../log";
import { foldKey, identityOf, isTooLong, tidyName } from "../names";
import { judgeWord, progressOf } from "../progress";
import type { List } from "./read";

export type Listed = "entry" | "judge";

export const ROWS_THAT_MAY_HEAD = 5;
const MOST = { entry: 2000, judge: 1000, details: 50, detailCharacters: 2000 };

const NAME_HEADINGS = {
  entry: /^((team|project|entry|entrant|player)( name| title)?|(full )?name|title)s?$/,
  judge: /^((judge|scorekeeper)( name)?|(full |your )?name)s?$/,
};

export interface Column {
  /** "name", "contest", a detail's id, "shown" or "hidden" for a new detail, or "" to leave it out. */
  use: string;
  /** For a new detail. */
  label: string;
}

export interface Layout {
  /** The number of the row with the headings, from 1; 0 where there is none. */
  headingRow: number;
  columns: Column[];
  /** For a list that has no column for it. */
  contest: string;
}

export interface Addition {
  rows: { cells: string[]; /** Why it is not added. */ objection?: string }[];
  count: number;
  /** Why nothing can be added yet. */
  fault?: string;
  note: string;
  changes: Change[];
}

export function countedAs(kind: Listed, setup: Setup, count: number): string {
  return kind === "entry" ? counted(count, "entry", "entries") : counted(count, judgeWord(setup));
}

export function isNewDetail({ use }: Column): boolean {
  return use === "shown" || use === "hidden";
}

/** The use of a column with each heading that the event knows. */
function knownUses(kind: Listed, { entryLabel, contestLabel, details }: Setup): [string, string][] {
  if (kind === "judge") return [];
  const labels: [string, string][] = [
    [entryLabel, "name"],
    [contestLabel, "contest"],
  ];
  return [...labels, ...details.map(({ id, label }): [string, string] => [label, id])].filter(([label]) => label);
}

function knownUse(kind: Listed, setup: Setup, heading: string): string | undefined {
  return knownUses(kind, setup).find(([label]) => foldName(label) === foldName(heading))?.[1];
}

/** A name that is taken for a heading is lost, so it takes a word that we know, with nothing but titles above it. */
export function guessHeadingRow(kind: Listed, setup: Setup, { rows, shape }: List): number {
  if (shape !== "table") return Number(shape === "headed" || knownUse(kind, setup, rows[0]?.[0] ?? "") === "name");
  const at = Math.max(
    0,
    rows.slice(0, ROWS_THAT_MAY_HEAD).findIndex((cells) => cells.filter(Boolean).length > 1),
  );
  const isKnown = (cell: string): boolean => !!knownUse(kind, setup, cell) || NAME_HEADINGS[kind].test(foldName(cell));
  return rows[at]?.some(isKnown) ? at + 1 : 0;
}

export function guessColumns(kind: Listed, setup: Setup, { rows }: List, headingRow: number): Column[] {
  const body = rows.slice(headingRow);
  const headings = (rows[0] ?? []).map((_, at) => tidyName(rows[headingRow - 1]?.[at] ?? ""));
  const uses = headings.map((heading) => knownUse(kind, setup, heading));
  const hasWords = (at: number): boolean => body.some((cells) => /\p{L}/u.test(cells[at] ?? ""));
  const nameAt = [
    uses.indexOf("name"),
    headings.findIndex((heading, at) => !uses[at] && NAME_HEADINGS[kind].test(foldName(heading))),
    headings.findIndex((_, at) => !uses[at] && hasWords(at)),
  ].find((at) => at >= 0);
  return headings.map((heading, at) => {
    const label = heading || `Column ${at + 1}`;
    if (at === (nameAt ?? 0)) return { use: "name", label };
    const known = uses[at];
    if (known) return { use: uses.indexOf(known) === at ? known : "", label };
    // What judges need to find an entry is shown to them. Anything else may be private.
    const use = /^(table|booth|stand|room|track|category)\b/i.test(heading) ? "shown" : "hidden";
    return { use: kind === "entry" && heading && body.some((cells) => cells[at]) ? use : "", label };
  });
}

function layoutFault(kind: Listed, setup: Setup, { columns, contest }: Layout): string | undefined {
  if (!columns.some(({ use }) => use === "name")) return "Choose the column that has the names.";
  if (kind === "entry" && setup.contestLabel && !tidyName(contest) && !columns.some(({ use }) => use === "contest"))
    return `Say which ${setup.contestLabel} they are in.`;
  const added = columns.filter(isNewDetail).map(({ label }) => tidyName(label));
  if (added.some((label) => label === "" || isTooLong(label))) return "Give each new detail a short heading.";
  if (added.length + setup.details.length > MOST.details)
    return "An event can have 50 details. Leave some columns out.";
  const labels = [...knownUses(kind, setup).map(([label]) => label), ...added];
  const twice = added.find((label) => labels.filter((other) => foldName(other) === foldName(label)).length > 1);
  return twice && `Two things would be called “${twice}”. Give the new detail another heading, or leave it out.`;
}

/** Gives a detail as it was first spelled, since the rules take "Health" and "health" for one track. */
function detailSpeller(event: EventState): (id: string, cell: string) => string {
  const spellings = new Map<string, string>();
  const spell = (id: string, cell: string): string => {
    const key = `${id} ${foldKey(cell)}`;
    if (!spellings.has(key)) spellings.set(key, cell);
    return spellings.get(key) ?? cell;
  };
  for (const { value } of event.all("entry")) for (const [id, cell] of Object.entries(value.details)) spell(id, cell);
  return spell;
}

export function planAdding(kind: Listed, event: EventState, list: List, layout: Layout): Addition {
  const { setup } = event;
  const hasContests = kind === "entry" && setup.contestLabel !== "";
  const columns = layout.columns.map((column) => ({ ...column, id: isNewDetail(column) ? randomId() : column.use }));
  const { entries, contests } = progressOf(event);
  const spellings = new Map(contests.map((contest) => [foldKey(contest), contest]));
  const seen = new Map(
    kind === "judge"
      ? event.all("judge").map(({ value }) => [identityOf(value.name), "There already"])
      : [...entries.values()].map(({ value, contest }) => [
          identityOf(value.name, contest),
          value.isWithdrawn ? "There already, withdrawn" : "There already",
        ]),
  );
  const firstList = kind === "judge" && hasAssignments(event) ? [] : null;
  const changes: Change[] = [];
  const spell = detailSpeller(event);
  let lastName = "";

  const rows = list.rows.slice(layout.headingRow).map((cells) => {
    const cellFor = (wanted: string): string => tidyName(cells[columns.findIndex(({ use }) => use === wanted)] ?? "");
    const name = cellFor("name");
    const hasColumn = columns.some(({ use }) => use === "contest");
    const typed = hasColumn ? cellFor("contest") : hasContests ? tidyName(layout.contest) : "";
    const contest = spellings.get(foldKey(typed)) ?? typed;
    const details = columns
      .map(({ id }, at) => [id, spell(id, cells[at]?.trim() ?? "")] as const)
      .filter(([id, cell]) => cell !== "" && !["", "name", "contest"].includes(id));
    const identity = identityOf(name, contest);
    if (name === "") return { cells, objection: "No name" };
    if (hasContests && contest === "") return { cells, objection: `No ${setup.contestLabel}` };
    if (isTooLong(name) || isTooLong(contest)) return { cells, objection: "Name too long" };
    if (details.some(([, cell]) => [...cell].length > MOST.detailCharacters))
      return { cells, objection: "Detail too long" };
    if (seen.has(identity)) return { cells, objection: seen.get(identity) };
    seen.set(identity, "Comes twice");
    spellings.set(foldKey(contest), contest);
    lastName = name;
    changes.push(
      kind === "entry"
        ? event.change(kind, randomId(), { name, contest, details: Object.fromEntries(details), isWithdrawn: false })
        : event.change(kind, randomId(), { name, entries: firstList, conflicts: [], isSetAside: false }),
    );
    return { cells };
  });

  const count = changes.length;
  const added = columns
    .filter(isNewDetail)
    .map(({ id, label, use }) => ({ id, label: tidyName(label), isShown: use === "shown" }));
  if (added.length > 0)
    changes.unshift(event.change("setup", event.id, { ...setup, details: [...setup.details, ...added] }));
  const isTooMany = count + event.all(kind).length > MOST[kind];
  const what =
    count === 1 ? `the ${kind === "entry" ? kind : judgeWord(setup)} ${lastName}` : countedAs(kind, setup, count);
  return {
    ...{ rows, count, changes },
    fault: isTooMany
      ? `An event can have ${countedAs(kind, setup, MOST[kind])} at most.`
      : layoutFault(kind, setup, layout),
    note: `Added ${what}${added.length > 0 ? `, with ${counted(added.length, "new detail")}` : ""}`,
  };
}
