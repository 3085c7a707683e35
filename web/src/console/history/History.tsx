// Who changed what and when, with the newest first.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/words";
import { Confirm } from "../actions";
import { take } from "../live";
import type { EventState } from "../log";
import { moment as timeWords } from "../words";
import { canBeUndone, isOvertaken, type Moment, momentsOf, undoingOf } from "./moments";
import { Teller, type Told } from "./telling";

const PAGE = 100;
const LINES_SHOWN = 4;
const MOST_NOTE_CHARACTERS = 150;

function Lines({ lines }: { lines: string[] }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && lines.length > LINES_SHOWN + 1;
  return (
    <div class="history-lines">
      {(isCut ? lines.slice(0, LINES_SHOWN) : lines).map((line, at) => (
        <p key={at} dir="auto">
          {line}
        </p>
      ))}
      {isCut && (
        <button class="quiet" onClick={() => setWhole(true)}>
          Show all {lines.length.toLocaleString("en")}
        </button>
      )}
    </div>
  );
}

function Undoing(props: { event: EventState; moment: Moment; told: Told; onClose: () => void }): JSX.Element {
  const { moment, told, onClose } = props;
  // It keeps the state that it opened on, so a change that comes meanwhile is not overwritten.
  const [event] = useState(props.event);
  if (isOvertaken(moment, event))
    return (
      <Dialog title="This cannot be undone" onClose={onClose}>
        <p>A later step changed the same thing. Undo that one first, or make the change by hand.</p>
      </Dialog>
    );
  const note = `Undid: ${[...told.what].slice(0, MOST_NOTE_CHARACTERS).join("")}`;
  const undo = (): Promise<void> => take(note, undoingOf(moment, event), moment.step.id);
  return (
    <Confirm title="Undo this step?" yes="Undo it" run={undo} onClose={onClose}>
      <b dir="auto">{told.what}</b>
      <Lines lines={told.lines} />
      <p>All of that goes back to what it was before. The history keeps both steps.</p>
    </Confirm>
  );
}

function fits({ who, what, lines }: Told, words: string[]): boolean {
  const text = [who, what, ...lines].join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

export function History({ event }: { event: EventState }): JSX.Element {
  const { steps } = event;
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(PAGE);
  const [undoing, setUndoing] = useState<Moment>();
  const lastNaming = steps.findLast(({ changes }) => changes.some(({ kind }) => /entry|judge|setup/.test(kind)));
  const teller = useMemo(() => new Teller(steps), [lastNaming]);
  const moments = useMemo(() => momentsOf(steps).reverse(), [steps]);
  const undone = useMemo(
    () => steps.reduceRight((ids, { id, undoes }) => (ids.has(id) ? ids : ids.add(undoes)), new Set<string>()),
    [steps],
  );
  const found = useMemo(() => {
    const words = search.normalize().toLowerCase().match(/\S+/g);
    return words ? moments.filter((moment) => fits(teller.tell(moment), words)) : moments;
  }, [moments, teller, search]);

  const row = (moment: Moment): JSX.Element => {
    const { id, time } = moment.step;
    const { who, what, lines } = teller.tell(moment);
    return (
      <li key={id}>
        <div>
          <b dir="auto">{what}</b>{" "}
          <span class="hint">
            <bdi>{who}</bdi> · {timeWords(time)}
          </span>
          <Lines lines={lines} />
        </div>
        {undone.has(id) ? (
          <span class="hint">Undone</span>
        ) : (
          canBeUndone(moment) && (
            <button class="quiet" onClick={() => setUndoing(moment)}>
              Undo<span class="unseen">: {what}</span>
            </button>
          )
        )}
      </li>
    );
  };
  return (
    <div class="console-page">
      <div class="row">
        <input
          type="search"
          aria-label="Search the history"
          placeholder="Search for a name"
          onInput={(input) => (setSearch(input.currentTarget.value), setCount(PAGE))}
        />
        <span class="hint">{counted(found.length, "step")}</span>
      </div>
      {found.length === 0 ? (
        <p class="empty">No step has those words.</p>
      ) : (
        <ol class="history card">{found.slice(0, count).map(row)}</ol>
      )}
      {found.length > count && <button onClick={() => setCount(count + PAGE)}>Show earlier steps</button>}
      {undoing && (
        <Undoing event={event} moment={undoing} told={teller.tell(undoing)} onClose={() => setUndoing(undefined)} />
      )}
    </div>
  );
}
