// The standings of one contest, in as many columns as the screen has room for.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Board, BoardContest, BoardRow } from "../../engine/protocol";
import { Cells, type Column, columnsOf, hasRoomForBars, Headings } from "../../standings/Cells";
import { MEDALS } from "../../standings/medals";
import { Prizes } from "../../standings/Prizes";
import { useGliding } from "./motion";

function widthInRems(): number {
  return windowWidth.value / parseFloat(getComputedStyle(document.documentElement).fontSize);
}

const windowWidth = signal(innerWidth);
addEventListener("resize", () => (windowWidth.value = innerWidth));

function remsFor({ role, isFigure, label }: Column): number {
  if (role === "place") return 4;
  return role === "name" ? 13 : isFigure ? Math.min(2.5 + label.length / 2, 7) : 11;
}

/** The place, the name and what decides the place always stay. */
function fitting(columns: Column[]): Column[] {
  if (columns.reduce((sum, column) => sum + remsFor(column), 0) <= widthInRems()) return columns;
  const first = (role: string): Column | undefined => columns.find((column) => column.role === role);
  return columns.filter((column) => ["place", "name", "criterion"].some((role) => column === first(role)));
}

/** What has no column of its own goes under the name. */
function withNote(row: BoardRow, folded: Column[]): BoardRow {
  const parts = folded.flatMap(({ at, label, role }) =>
    row.cells[at] ? [role === "name" || role === "prize" ? row.cells[at] : `${label}\u00a0${row.cells[at]}`] : [],
  );
  return { ...row, note: [...parts, row.note].filter(Boolean).join(" · ") };
}

interface Props {
  result: { board: Board; rows: BoardRow[] };
  contest: BoardContest;
  number: number;
  hasPrizes: boolean;
}

export function Contest({ result, contest, number, hasPrizes }: Props): JSX.Element {
  const body = useRef<HTMLTableSectionElement>(null);
  useGliding(body, result);
  const rows = result.rows.slice(contest.firstRow, contest.firstRow + contest.rowCount);
  const all = columnsOf(result.board, contest).filter(
    ({ role }) => hasPrizes || (role !== "prize" && role !== "amount"),
  );
  const columns = fitting(all);
  const folded = all.filter((column) => !columns.includes(column));
  const names = all.filter(({ role }) => role === "name");
  const hasBars = hasRoomForBars(all, rows);

  // A row keeps its element by its name, and under `entry … per row` a name may come twice.
  const seen = new Map<string, number>();
  const keyOf = (row: BoardRow): string => {
    const name = JSON.stringify(names.map(({ at }) => row.cells[at]));
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${name}${seen.get(name)}`;
  };
  return (
    <section>
      {contest.name && (
        <h2>
          <bdi>{contest.name}</bdi>
        </h2>
      )}
      {hasPrizes && <Prizes board={result.board} contest={number} />}
      <table class="board" aria-label={contest.name || "Standings"}>
        <thead>
          <tr>
            <Headings columns={columns} hasBars={hasBars} />
          </tr>
        </thead>
        <tbody ref={body}>
          {rows.map((row) => (
            <tr key={keyOf(row)} class={MEDALS[row.medal]}>
              <Cells columns={columns} hasBars={hasBars} row={withNote(row, folded)} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
