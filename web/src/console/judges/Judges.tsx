import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { counted, someOf } from "../../ui/words";
import { AssignDialog } from "../assigning/AssignDialog";
import { NoShowDialog } from "../assigning/NoShowDialog";
import { noShows } from "../assigning/notes";
import { hasAssignments } from "../assigning/plan";
import { Shortage } from "../assigning/Shortage";
import { AddDialog } from "../lists/AddDialog";
import { CopyLink } from "../lists/Link";
import { Choice, Rows, Search, Tag } from "../lists/parts";
import { QrCards } from "../lists/QrCards";
import type { EventState } from "../log";
import { foldKey, matcher } from "../names";
import { type JudgeProgress, judgeWord, progressOf } from "../progress";
import { JudgeDialog } from "./JudgeDialog";

const MINUTE = 60_000;

function ago(time: number, now: number): string {
  const minutes = Math.floor((now - time) / MINUTE);
  if (minutes < 1) return "Just now";
  if (minutes < 120) return `${counted(minutes, "minute")} ago`;
  return `${minutes < 48 * 60 ? counted(Math.floor(minutes / 60), "hour") : counted(Math.floor(minutes / 60 / 24), "day")} ago`;
}

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE / 4);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function FewerMarks({ event }: { event: EventState }): JSX.Element | null {
  const fewer = [...progressOf(event).entries.values()]
    .filter(({ hasFewer }) => hasFewer)
    .sort((a, b) => a.marks - b.marks);
  if (fewer.length === 0 || event.setup.kind === "match") return null;
  return (
    <details class="list-bar">
      <summary>{counted(fewer.length, "entry has", "entries have")} fewer marks than most</summary>
      <p dir="auto">
        {someOf(
          fewer.map(({ label, marks }) => `${label} (${marks})`),
          30,
        )}
      </p>
    </details>
  );
}

export function Judges({ event }: { event: EventState }): JSX.Element {
  const { judges, entries } = progressOf(event);
  const [word, isPanel] = [judgeWord(event.setup), event.setup.kind === "card"];
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState("");
  const [dialog, setDialog] = useState<"add" | "assign">();
  const [openId, setOpenId] = useState("");
  const [leavingId, setLeavingId] = useState("");
  const [printed, setPrinted] = useState<JudgeProgress[]>();
  const [opened, leaving] = [openId, leavingId].map((wanted) => judges.find(({ id }) => id === wanted));
  const gone = useMemo(() => noShows(event), [event]);
  const now = useNow();

  const matches = matcher(search);
  const shown = judges.filter(
    ({ value, done, due }) => matches(foldKey(value.name)) && (filter === "" || done < due.length),
  );
  if (filter !== "") shown.sort((a, b) => a.done / a.due.length - b.done / b.due.length);
  const taking = shown.filter(({ value }) => !value.isSetAside);
  const total = (count: (judge: JudgeProgress) => number): number =>
    taking.reduce((sum, judge) => sum + count(judge), 0);
  const [done, due] = [total((judge) => judge.done), total((judge) => judge.due.length)];

  const cells = (judge: JudgeProgress): JSX.Element => (
    <>
      <th scope="row">
        <button class="quiet" onClick={() => setOpenId(judge.id)}>
          <bdi>{judge.value.name}</bdi>
        </button>
      </th>
      <td>
        {judge.due.length > 0 && <progress aria-hidden="true" value={judge.done} max={judge.due.length} />}
        {judge.due.length > 0 ? `${judge.done} of ${judge.due.length}` : judge.cardCount}{" "}
        {judge.value.isSetAside ? <Tag>Set aside</Tag> : gone.has(judge.id) && <Tag>Reassigned</Tag>}
        {judge.isBehind && <Tag isCaution>Behind</Tag>}
      </td>
      <td class="remark">{judge.heardAt ? ago(judge.heardAt, now) : "Not yet"}</td>
      <td>
        <CopyLink id={judge.id} name={judge.value.name} isQuiet />
      </td>
      {isPanel && (
        <td>
          {judge.unmarked.length > 0 && (
            <button class="quiet" onClick={() => setLeavingId(judge.id)}>
              Reassign<span class="unseen"> the entries of {judge.value.name}</span>
            </button>
          )}
        </td>
      )}
    </>
  );
  const headings = [
    isPanel ? "Judge" : "Scorekeeper",
    isPanel ? "Done" : "Sent",
    "Last heard from",
    "Link",
    ...(isPanel ? ["If they leave"] : []),
  ];

  return (
    <>
      {judges.length === 0 ? (
        <div class="list-empty">
          <h3>No {word}s yet</h3>
          <p>
            Each gets a link for their phone, and needs no account.
            {!isPanel && " You can also do without, and type the scores in yourself under Marks."}
          </p>
          <button class="primary" onClick={() => setDialog("add")}>
            Add {word}s
          </button>
        </div>
      ) : (
        <>
          <div class="list-bar row">
            <button class="primary" onClick={() => setDialog("add")}>
              Add {word}s
            </button>
            {isPanel && (
              <button disabled={entries.size === 0} onClick={() => setDialog("assign")}>
                Assign entries
              </button>
            )}
            <button disabled={taking.length === 0} onClick={() => setPrinted(taking)}>
              Print QR cards
            </button>
            {isPanel && !hasAssignments(event) && (
              <p class="summary">Everyone marks everything, until you assign entries.</p>
            )}
          </div>
          <Shortage event={event} />
          <FewerMarks event={event} />
          <div class="list-bar row">
            <Search label={`Find a ${word}`} value={search} onChange={setSearch} />
            {isPanel && (
              <Choice
                label="Show"
                options={[
                  ["", "All judges"],
                  ["behind", "Furthest behind first"],
                ]}
                value={filter}
                onChange={setFilter}
              />
            )}
            <p class="summary">
              {counted(taking.length, word)}
              {due > 0 && `, ${done.toLocaleString("en")} of ${counted(due, "card")} done`}
            </p>
          </div>
          <Rows
            label={`The ${word}s`}
            rows={shown}
            keyOf={({ id }) => id}
            headings={headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
            cells={cells}
          />
        </>
      )}
      {dialog === "add" && <AddDialog kind="judge" event={event} onClose={() => setDialog(undefined)} />}
      {dialog === "assign" && <AssignDialog event={event} onClose={() => setDialog(undefined)} />}
      {opened && (
        <JudgeDialog event={event} judge={opened} onPrint={() => setPrinted([opened])} onClose={() => setOpenId("")} />
      )}
      {leaving && <NoShowDialog event={event} judge={leaving} onClose={() => setLeavingId("")} />}
      {printed && (
        <QrCards
          title={event.setup.title}
          invitation={`Scan this to ${isPanel ? "judge" : "keep score"}. It is yours alone.`}
          holders={printed.map(({ id, value }) => ({ id, name: value.name }))}
          onClose={() => setPrinted(undefined)}
        />
      )}
    </>
  );
}
