import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/engine";
import type { BoardContest } from "../engine/protocol";
import { useTask } from "../engine/task";
import { Problems } from "../problems/Problem";
import { Dialog } from "../ui/Dialog";
import { Progress } from "../ui/Progress";
import type { Ranked } from "../work/results";

/** An entry can be compared with so many of those around it. */
const MOST_OTHERS = 200;

interface Props {
  ranked: Ranked;
  contest: BoardContest;
  row: number;
  onClose: () => void;
}

export function Explanation({ ranked: { job, board }, contest, row, onClose }: Props): JSX.Element {
  const [other, setOther] = useState<number>();
  const naming = useTask<Map<number, string>>();
  const explaining = useTask<string>();
  const end = contest.firstRow + contest.rowCount;
  const from = Math.max(contest.firstRow, Math.min(row - MOST_OTHERS / 2, end - MOST_OTHERS));
  const explain = (): void =>
    void explaining.start(async (watching) => (await ask("explain", { job, row, other }, watching)).html);
  useEffect(explain, [other]);
  useEffect(() => {
    void naming.start(async (watching) => {
      const { rows } = await ask("rows", { job, from, count: Math.min(MOST_OTHERS, end - from) }, watching);
      const nameOf = (cells: string[]): string => cells.filter((_, c) => board.columns[c]?.role === "name").join(" / ");
      return new Map(rows.map(({ cells }, index) => [from + index, nameOf(cells)]));
    });
  }, []);

  const names = naming.state.value.value ?? new Map<number, string>();
  const { value, failure } = explaining.state.value;
  return (
    <Dialog title={names.get(row) || "How it got its place"} isWide onClose={onClose}>
      <label class="row">
        Compare with
        <select
          onChange={(event) =>
            setOther(event.currentTarget.value === "" ? undefined : Number(event.currentTarget.value))
          }
        >
          <option value="">the entries next to it</option>
          {[...names].map(
            ([number, name]) =>
              number !== row && (
                <option key={number} value={number}>
                  {name}
                </option>
              ),
          )}
        </select>
      </label>
      <Progress task={explaining} label="Explaining" />
      {failure && <Problems failure={failure} onRetry={explain} />}
      {/* The library has escaped it, and the page's policy would stop a script in any case. */}
      {!failure && <div class="prose explanation" dangerouslySetInnerHTML={{ __html: value ?? "" }} />}
    </Dialog>
  );
}
