import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/engine";
import { type BoardContest, RULES_NAME } from "../engine/protocol";
import { useTask } from "../engine/task";
import { Problems } from "../problems/Problem";
import { splitStatements } from "../rules/statements";
import { counted } from "../ui/words";
import { guess } from "../work/proposing";
import { type Ranked, ranking } from "../work/results";
import { areFilesLive } from "../work/work";
import { BoardTable } from "./BoardTable";
import { Explanation } from "./Explanation";
import { Prizes } from "./Prizes";
import "./standings.css";

/** Enter goes on to the next entry that fits. */
function Finder({ ranked, onFound }: { ranked: Ranked; onFound: (row?: number) => void }): JSX.Element {
  const finding = useTask<{ rows: number[]; at: number }>();
  const { value, failure } = finding.state.value;
  const find = (text: string, next: number): void => {
    if (text.trim() === "") {
      finding.clear();
      return onFound(undefined);
    }
    void finding.start(async (watching) => {
      const { rows } = await ask("find", { job: ranked.job, text }, watching);
      onFound(rows[next % rows.length]);
      return { rows, at: next };
    });
  };
  return (
    <>
      <span class="hint" role="status">
        {value?.rows.length === 0 && "No entry has that name."}
      </span>
      <input
        type="search"
        aria-label="Find an entry"
        placeholder="Find"
        onInput={(event) => find(event.currentTarget.value, 0)}
        onKeyDown={(event) => event.key === "Enter" && find(event.currentTarget.value, (value?.at ?? 0) + 1)}
      />
      {failure && <Problems failure={failure} />}
    </>
  );
}

/** No sheet says how its contest is decided, so the first standings say what they rest on. */
function Guess({ rules }: { rules: string }): JSX.Element | null {
  const criterion = splitStatements(rules).find(({ keyword }) => keyword === "rank");
  if (rules !== guess.value || !criterion) return null;
  return (
    <div class="guess row">
      <p>
        podium guessed these rules from the sheet. Check among the questions that the right columns count, and that the{" "}
        <b>{/^rank\s+by\s+lowest\b/.test(criterion.text) ? "lowest" : "highest"}</b> result should win.
      </p>
      <button onClick={() => (guess.value = undefined)}>They are right</button>
    </div>
  );
}

function Result({ ranked, isStale }: { ranked: Ranked; isStale: boolean }): JSX.Element {
  const { board } = ranked;
  const [chosen, setChosen] = useState(0);
  const [found, setFound] = useState<{ row: number; ranked: Ranked }>();
  const [opened, setOpened] = useState<{ row: number; ranked: Ranked; contest: BoardContest }>();
  const number = chosen < board.contests.length ? chosen : 0;
  const contest = board.contests[number];
  const onFound = (row?: number): void => {
    setFound(row === undefined ? undefined : { row, ranked });
    const holder = board.contests.findIndex(
      ({ firstRow, rowCount }) => row !== undefined && row >= firstRow && row < firstRow + rowCount,
    );
    if (holder >= 0) setChosen(holder);
  };
  return (
    <>
      {isStale && <p class="out-of-date">These are the standings from before that change.</p>}
      <div class={isStale ? "result stale" : "result"} inert={isStale} aria-busy={ranking.state.value.isBusy}>
        <div class="result-head row">
          <h3 dir="auto">
            {board.title || "Standings"} <small>{counted(contest?.rowCount ?? 0, "entry", "entries")}</small>
          </h3>
          {board.contests.length > 1 && (
            <select
              aria-label="Category"
              value={number}
              onChange={(event) => setChosen(Number(event.currentTarget.value))}
            >
              {board.contests.map(({ name }, index) => (
                <option key={index} value={index}>
                  {name}
                </option>
              ))}
              {board.contestCount > board.contests.length && (
                <option disabled>The files that you hand out have the rest</option>
              )}
            </select>
          )}
          {board.rowCount > 12 && <Finder ranked={ranked} onFound={onFound} />}
        </div>
        <Guess rules={ranked.job.rules} />
        <Prizes board={board} contest={number} />
        {contest?.rowCount ? (
          <BoardTable
            key={number}
            ranked={ranked}
            contest={contest}
            found={found?.ranked === ranked ? found : undefined}
            onOpen={(row) => setOpened({ row, ranked, contest })}
          />
        ) : (
          <p class="empty">Nobody has a place.</p>
        )}
      </div>
      {opened?.ranked.job.rules === ranked.job.rules && (opened.ranked === ranked || areFilesLive.value) && (
        <Explanation {...opened} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}

/** Rules are broken at most keystrokes, so their last standings stay in view. After any other stop they would mislead. */
export function Standings(): JSX.Element {
  const { value, failure } = ranking.state.value;
  if (failure && !(value && failure.diagnostics[0]?.file === RULES_NAME))
    return <p class="empty">The standings come once that is settled.</p>;
  return value ? (
    <Result ranked={value} isStale={failure !== undefined} />
  ) : (
    <p class="empty">Working out the standings…</p>
  );
}
