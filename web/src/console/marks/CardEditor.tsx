// Typing in a card, or correcting one. It keeps the event as it was when the card was opened, so the server refuses to
// put it over a version that the organiser has not seen.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { randomId } from "../../engine/host";
import type { Failure } from "../../engine/protocol";
import { CardForm, readCells } from "../../event/CardForm";
import { isSameCard } from "../../event/cards";
import type { Card } from "../../event/protocol";
import { sentence } from "../../ui/words";
import { Confirmed, Tick } from "../lists/parts";
import { codeOf, Refused, useSaving } from "../lists/saving";
import { event as live } from "../live";
import type { EventState } from "../log";
import { whyLeftOut } from "../progress";
import { CARD_WORDS } from "../words";
import { isForSameThing, titleOf, twinOf } from "./cards";
import { focusOn, onEnter } from "./keyboard";
import { type Draft, Subject } from "./Subject";
import { Clash } from "./Versions";

interface Props {
  event: EventState;
  /** Undefined for a new card. */
  id?: string;
  start: Draft;
  /** With the card as it was saved, where one was. */
  onDone: (card?: Card) => void;
}

/** A version that stood in the way. It is the card's own, or where `twinId` is given, another's for the same thing. */
interface Obstacle {
  state: EventState;
  mine: Card | null;
  twinId?: string;
}

function cautionFor(event: EventState, card: Card): string | undefined {
  const reason = whyLeftOut(event, { ...card, isAbstention: false });
  if (reason) return `This will not count: ${reason.toLowerCase()}.`;
  const list = event.setup.kind === "card" && event.get("judge", card.judge)?.entries;
  return list && !list.includes(card.entry)
    ? "This entry is not on this judge’s list. The card will count all the same."
    : undefined;
}

export function CardEditor({ event, id: givenId, start, onDone }: Props): JSX.Element {
  const { kind, fields } = event.setup;
  const [id] = useState(() => givenId ?? randomId());
  const [opened, setOpened] = useState(event);
  const [draft, setDraft] = useState(start);
  const [tries, setTries] = useState(0);
  const [obstacle, setObstacle] = useState<Obstacle>();
  const [refusedFields, setRefusedFields] = useState<Record<string, string>>({});
  const saving = useSaving();
  const form = useRef<HTMLFormElement>(null);
  const before = opened.get("card", id);

  const { cells, faults } = readCells(fields, draft.cells);
  const { judge, entry, opponent } = draft;
  const card =
    judge === undefined || entry === undefined || opponent === undefined
      ? undefined
      : { ...draft, judge, entry, opponent, cells };
  // A match that has moved must be confirmed as a repeat again.
  if (card && before && !isForSameThing(event, card, before)) card.isRepeat = false;
  const caution = card && cautionFor(event, card);

  const focusOnFirst = (selector: string): void => focusOn(form.current?.querySelector<HTMLElement>(selector));
  useLayoutEffect(() => {
    // The dialog takes the focus as it opens, which is after this.
    queueMicrotask(() => focusOnFirst(start.entry ? ".card-form :is(input, textarea), button" : ".picker input"));
  }, []);
  useLayoutEffect(() => focusOnFirst(":is(input, textarea)[aria-invalid=true], [aria-invalid=true] input"), [tries]);
  useLayoutEffect(() => focusOnFirst(".clash"), [obstacle]);

  const edit = (parts: Partial<Draft>): void => {
    setDraft((old) => ({ ...old, ...parts }));
    setObstacle(undefined);
    setRefusedFields({});
  };

  const refused = (mine: Card | null, failure: Failure): Failure | undefined => {
    const [state, code, first] = [live.peek() ?? event, codeOf(failure), failure.diagnostics[0]];
    const twinId = mine ? twinOf(state, id, mine)?.id : undefined;
    const hasMoved = state.change("card", id, null).base !== opened.change("card", id, null).base;
    if (code === "bad-mark" && first && fields.some((field) => field.id === first.facts.field)) {
      setRefusedFields({ [first.facts.field ?? ""]: sentence(first.message) });
      setTries((count) => count + 1);
    } else if (code !== "conflict" && code !== "twice") return failure;
    // An earlier try may have been saved, and only its answer lost.
    else if (hasMoved && isSameCard(state.get("card", id) ?? null, mine)) onDone(mine ?? undefined);
    else if (hasMoved && code === "conflict") setObstacle({ state, mine });
    else if (twinId) setObstacle({ state, mine, twinId });
    else return failure;
    return undefined;
  };

  const send = ({ state, mine, twinId }: Obstacle): void => {
    const old = state.get("card", id);
    const verb = !mine ? "Removed" : twinId ? "Replaced" : old ? "Corrected" : "Typed in";
    const moved = mine && old && !isForSameThing(state, old, mine) ? `, which was ${titleOf(state, old)}` : "";
    // A new card takes over its twin's record, so that the history stays in one place.
    const changes = [state.change("card", old || !twinId ? id : twinId, mine)];
    if (old && twinId) changes.unshift(state.change("card", twinId, null));
    setObstacle(undefined);
    void saving
      .save(`${verb} ${titleOf(state, (mine ?? old) as Card)}${moved}`, changes, (failure) => refused(mine, failure))
      .then((isSaved) => isSaved && onDone(mine ?? undefined));
  };

  const submit = (submitting: Event): void => {
    submitting.preventDefault();
    if (!card || (!card.isAbstention && Object.keys(faults).length > 0)) setTries(tries + 1);
    else if (before && isSameCard(before, card) && isSameCard(before, event.get("card", id) ?? null)) onDone();
    else send({ state: opened, mine: card });
  };

  return (
    <form
      ref={form}
      class="stack card-editor"
      onSubmit={submit}
      // Keys that are meant for the next card must not land in this one.
      onKeyDown={(key) =>
        saving.isBusy && key.key !== "Escape" ? key.preventDefault() : onEnter(key, key.currentTarget)
      }
    >
      <Subject {...{ event, draft, before, edit }} isTried={tries > 0} />
      {caution && (
        <p class="advice" role="status">
          {caution}
        </p>
      )}
      {!draft.isAbstention && (
        <CardForm
          isTyped
          fields={fields}
          cells={draft.cells}
          faults={{ ...(tries > 0 && faults), ...refusedFields }}
          onChange={(typed) => edit({ cells: typed })}
        />
      )}
      {(kind === "card" || start.isAbstention) && (
        <Tick isOn={draft.isAbstention} onChange={(isAbstention) => edit({ isAbstention })}>
          Abstained, with no marks
        </Tick>
      )}
      <Refused failure={saving.failure} />
      {obstacle ? (
        <Clash
          event={obstacle.state}
          message={
            obstacle.twinId
              ? `There is already a ${CARD_WORDS[kind]} for this.`
              : `This ${CARD_WORDS[kind]} has changed since you opened it.`
          }
          theirs={obstacle.state.get("card", obstacle.twinId ?? id) ?? null}
          mine={obstacle.mine}
        >
          <button type="button" onClick={() => onDone()}>
            Keep what is there
          </button>
          <button type="button" onClick={() => (obstacle.twinId || setOpened(obstacle.state), send(obstacle))}>
            {obstacle.mine ? "Use mine instead" : "Remove it anyway"}
          </button>
          {kind === "match" && obstacle.twinId && (
            <button
              type="button"
              onClick={() => send({ state: opened, mine: obstacle.mine && { ...obstacle.mine, isRepeat: true } })}
            >
              They met again: keep both
            </button>
          )}
        </Clash>
      ) : (
        <div class="row">
          <button class="primary">{saving.isBusy ? "Saving…" : givenId ? "Save" : "Save, and type the next"}</button>
          {before && (
            <Confirmed
              label="Remove"
              question="It will no longer count."
              onConfirm={() => send({ state: opened, mine: null })}
            />
          )}
          {!givenId && <span class="hint">Enter moves on, and saves at the end.</span>}
        </div>
      )}
    </form>
  );
}
