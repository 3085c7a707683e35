import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { ask } from "../engine/engine";
import type { BoardColumn, BoardContest, BoardRow } from "../engine/protocol";
import { Problems } from "../problems/Problem";
import { LongTable } from "../ui/LongTable";
import { PagedRows } from "../ui/pages";
import type { Ranked } from "../work/results";

export const MEDALS = ["", "gold", "silver", "bronze"];

const MOST_COLUMNS_WITH_BARS = 7;

interface Props {
  ranked: Ranked;
  contest: BoardContest;
  found?: { row: number };
  onOpen: (row: number) => void;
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
  onOpen: () => void;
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
  return (
    <th scope="row" class="is-name">
      <button aria-haspopup="dialog" onClick={onOpen}>
        <bdi>{text || "(blank)"}</bdi>
      </button>
      {note && <small>{note}</small>}
    </th>
  );
}

export function BoardTable({ ranked, contest, found, onOpen }: Props): JSX.Element {
  const { board, job } = ranked;
  const { firstRow, rowCount } = contest;
  const rows = useMemo(
    () => new PagedRows(ranked.rows, async (from, count) => (await ask("rows", { job, from, count })).rows),
    [ranked],
  );
  const onView = useCallback((from: number, to: number) => rows.want(firstRow + from, firstRow + to), [rows, firstRow]);
  const wanted = useMemo(() => found && { index: found.row - firstRow }, [found, firstRow]);
  const columns = contest.columns.flatMap((at) => (board.columns[at] ? [{ ...board.columns[at], at }] : []));
  const lastName = columns.findLastIndex((column) => column.role === "name");
  const hasBars = columns.length <= MOST_COLUMNS_WITH_BARS && ranked.rows.some((row) => row.bar);

  const row = (index: number, attributes: object): JSX.Element => {
    const number = firstRow + index;
    const data = rows.at(number);
    if (!data)
      return (
        <tr key={number} {...attributes}>
          <td colSpan={columns.length + Number(hasBars)}>…</td>
        </tr>
      );
    return (
      <tr key={number} {...attributes} class={`${MEDALS[data.medal]} ${found?.row === number ? "marked" : ""}`}>
        {columns.map((column, c) => (
          <>
            <Cell
              column={column}
              text={data.cells[column.at] ?? ""}
              note={c === lastName ? data.note : ""}
              onOpen={() => onOpen(number)}
            />
            {c === lastName && hasBars && <Bar bar={data.bar} />}
          </>
        ))}
      </tr>
    );
  };
  const headings = columns.map((column, c) => (
    <>
      <th scope="col" class={classOf(column)}>
        {column.label}
      </th>
      {c === lastName && hasBars && <td class="is-bar" aria-hidden="true" />}
    </>
  ));
  return (
    <>
      {rows.failure.value && <Problems failure={rows.failure.value} onRetry={rows.retry} />}
      <LongTable
        label="Table of standings"
        class="board"
        count={rowCount}
        headings={headings}
        row={row}
        onView={onView}
        wanted={wanted}
      />
      <p class="hint below-table">Choose a name to see how it got its place.</p>
    </>
  );
}
