// The cells of a table of standings, in the workbench and on the public board.
import type { JSX } from "preact";
import type { Board, BoardColumn, BoardContest, BoardRow } from "../engine/protocol";
import "./cells.css";

const MOST_COLUMNS_WITH_BARS = 7;

/** `at` is its place among a row's cells. */
export type Column = BoardColumn & { at: number };

interface Layout {
  columns: Column[];
  hasBars: boolean;
}

export function columnsOf(board: Board, contest: BoardContest): Column[] {
  return contest.columns.flatMap((at) => (board.columns[at] ? [{ ...board.columns[at], at }] : []));
}

export function hasRoomForBars(columns: Column[], rows: BoardRow[]): boolean {
  return columns.length <= MOST_COLUMNS_WITH_BARS && rows.some((row) => row.bar);
}

function classOf({ role, isFigure }: BoardColumn): string {
  return isFigure && role !== "place" ? `is-${role} figure` : `is-${role}`;
}

function Bar({ bar }: { bar: BoardRow["bar"] }): JSX.Element {
  return (
    <td class="is-bar" aria-hidden="true">
      {bar && <i style={{ marginLeft: `${100 * bar[0]}%`, width: `${100 * bar[1]}%` }} />}
    </td>
  );
}

function Cell({
  column,
  text,
  note,
  onOpen,
}: {
  column: BoardColumn;
  text: string;
  note: string;
  onOpen?: () => void;
}): JSX.Element {
  if (column.role === "place")
    return (
      <td class="is-place">
        <b class="badge">
          {text === "-" ? (
            <span role="img" aria-label="no place">
              –
            </span>
          ) : (
            text
          )}
        </b>
      </td>
    );
  if (column.role !== "name")
    return (
      <td
        class={classOf(column)}
        title={column.role === "shown" && !column.isFigure ? text : undefined}
        data-move={column.role === "move" ? text[0] : undefined}
      >
        <bdi>{text}</bdi>
      </td>
    );
  const name = <bdi>{text || "(blank)"}</bdi>;
  return (
    <th scope="row" class="is-name">
      {onOpen ? (
        <button aria-haspopup="dialog" onClick={onOpen}>
          {name}
        </button>
      ) : (
        name
      )}
      {note && <small>{note}</small>}
    </th>
  );
}

export function Headings({ columns, hasBars }: Layout): JSX.Element {
  const lastName = columns.findLast(({ role }) => role === "name");
  return (
    <>
      {columns.map((column) => (
        <>
          <th scope="col" class={classOf(column)}>
            {column.label}
          </th>
          {column === lastName && hasBars && <td class="is-bar" aria-hidden="true" />}
        </>
      ))}
    </>
  );
}

/** With `onOpen`, the name is a button. */
export function Cells({ columns, hasBars, row, onOpen }: Layout & { row: BoardRow; onOpen?: () => void }): JSX.Element {
  const lastName = columns.findLast(({ role }) => role === "name");
  return (
    <>
      {columns.map((column) => (
        <>
          <Cell
            column={column}
            text={row.cells[column.at] ?? ""}
            note={column === lastName ? row.note : ""}
            onOpen={onOpen}
          />
          {column === lastName && hasBars && <Bar bar={row.bar} />}
        </>
      ))}
    </>
  );
}
