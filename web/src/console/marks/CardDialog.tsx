// One card to correct, or a run of new ones.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { today } from "../../event/cards";
import type { Card } from "../../event/protocol";
import { Dialog } from "../../ui/Dialog";
import { event as live } from "../live";
import type { EventState } from "../log";
import { CARD_WORDS } from "../words";
import { CardEditor } from "./CardEditor";
import { titleOf } from "./cards";
import type { Draft } from "./Subject";
import { CardHistory } from "./Versions";

/** A card that is there, a blank in the grid, or neither. */
export interface Opening {
  id?: string;
  blank?: { entry: string; round: string };
}

/** Swedish writes a date as 2026-04-04. */
/** The first entry with no score in the round, going on from `after` and round to the top. */
function nextBlank(event: EventState, round: string, after = ""): string | undefined {
  const scored = new Set(event.all("card").flatMap(({ value }) => (value.round === round ? value.entry : [])));
  const entries = event.all("entry");
  const at = entries.findIndex(({ id }) => id === after) + 1;
  return [...entries.slice(at), ...entries.slice(0, at)].find(({ id, value }) => !value.isWithdrawn && !scored.has(id))
    ?.id;
}

function blankCard(event: EventState): Draft {
  const { kind, rounds } = event.setup;
  const blank = { round: "", cells: {}, isAbstention: false, isRepeat: false };
  if (kind === "card") return { ...blank, opponent: "" };
  if (kind === "match") return { ...blank, judge: "", round: today() };
  const round = rounds.find(({ id }) => nextBlank(event, id)) ?? rounds.at(-1);
  return { ...blank, judge: "", opponent: "", round: round?.id ?? "" };
}

export function CardDialog({
  event,
  id,
  blank,
  onClose,
}: Opening & { event: EventState; onClose: () => void }): JSX.Element {
  const [turn, setTurn] = useState(() => ({
    number: 0,
    told: "",
    start: event.get("card", id ?? "") ?? { ...blankCard(event), ...blank },
  }));
  const done = (card?: Card): void => {
    const now = live.peek() ?? event;
    const last = card ?? turn.start;
    const entry = blank && nextBlank(now, last.round, last.entry);
    if (id || (blank && !entry)) return onClose();
    const start = { ...blankCard(now), judge: last.judge, round: last.round, entry };
    setTurn({ number: turn.number + 1, told: card ? `Saved ${titleOf(now, card)}.` : "Kept what was there.", start });
  };
  return (
    <Dialog title={`${id ? "Correct" : "Type in"} a ${CARD_WORDS[event.setup.kind]}`} onClose={onClose}>
      <p class="card-saved" role="status">
        {turn.told}
      </p>
      <CardEditor key={turn.number} event={event} id={id} start={turn.start} onDone={done} />
      {id && <CardHistory event={event} id={id} />}
    </Dialog>
  );
}
