import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { ask } from "../engine/engine";
import type { BoardContest } from "../engine/protocol";
import { Problems } from "../problems/Problem";
import { LongTable } from "../ui/LongTable";
import { PagedRows } from "../ui/pages";
import type { Ranked } from "../work/results";
import { Cells, columnsOf, hasRoomForBars, Headings } from "./Cells";
import { MEDALS } from "./medals";

interface Props {
  ranked: Ranked;
  contest: BoardContest;
  found?: { row: number };
  onOpen: (row: number) => void;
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
  const columns = columnsOf(board, contest);
  const hasBars = hasRoomForBars(columns, ranked.rows);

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
        <Cells columns={columns} hasBars={hasBars} row={data} onOpen={() => onOpen(number)} />
      </tr>
    );
  };
  return (
    <>
      {rows.failure.value && <Problems failure={rows.failure.value} onRetry={rows.retry} />}
      <LongTable
        label="Table of standings"
        class="board"
        count={rowCount}
        headings={<Headings columns={columns} hasBars={hasBars} />}
        row={row}
        onView={onView}
        wanted={wanted}
      />
      <p class="hint below-table">Choose a name to see how it got its place.</p>
    </>
  );
}
