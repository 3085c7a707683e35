// Filling in one card, of any kind.
import { useEffect, useRef, useState } from "preact/hooks";
import { randomId } from "../../engine/host";
import { type Cells, readCells } from "../../event/cells";
import type { Card } from "../../event/protocol";
import { titleOf } from "./marks";
import type { Draft, Outbox, OwnCard } from "./outbox";
import { contact, deliver } from "./session";

/** A judge waits this long to hear that a mark is refused, and after that moves on. */
const ANSWER_MILLISECONDS = 2000;

type Faults = Record<string, string>;

export interface Editing {
  card: Card;
  isChanged: boolean;
  isBusy: boolean;
  /** By the field's id, or under "" for the card as a whole. */
  faults: Faults;
  change: (part: Partial<Card>) => void;
  revert: () => void;
  /** Puts the card in the outbox, unless it has faults. */
  save: (part?: Partial<Card>) => boolean;
  /** Removes the card that the judge has, if the judge confirms it. */
  remove: () => boolean;
  /** Waits a little for the server, and then goes on unless the card was refused or the judge has left it. */
  afterAnswer: (goOn: () => void, onRefused?: (id: string) => void) => void;
}

export function isLocked({ view }: Outbox): boolean {
  return !view.isOpen || view.isSetAside;
}

function faultsOf({ view }: Outbox, card: Card, read: { cells: Cells; faults: Faults }): Faults {
  if (card.isAbstention) return {};
  const { kind, fields } = view.setup;
  if (kind === "match" && !(card.entry && card.opponent && /^\d{4}-\d\d-\d\d$/.test(card.round)))
    return { ...read.faults, "": "Choose the date and both sides." };
  if (card.entry === card.opponent) return { ...read.faults, "": "Choose two different sides." };
  const isEmpty = fields.length > 0 && fields.every(({ id, isRequired }) => !isRequired && !read.cells[id]);
  return isEmpty ? { "": "Nothing has been filled in." } : read.faults;
}

/** `slot` names the draft. `own` is the card that the judge has already, and `blank` stands in where there is none. */
export function useEditing(outbox: Outbox, slot: string, own: OwnCard | undefined, blank: Card): Editing {
  const [isChecked, setChecked] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const sent = useRef<string>(undefined);
  useEffect(() => () => (sent.current = undefined), []);

  const draft = outbox.draft(slot);
  const card = draft?.value ?? own?.value ?? blank;
  const { fields } = outbox.view.setup;
  const drafted = (part: Partial<Card>): Draft => {
    const { id, base, value } = outbox.draft(slot) ?? own ?? { id: randomId(), base: "", value: blank };
    return { id, base, value: { ...value, isAbstention: false, ...part } };
  };
  const refusal = own?.letter?.refusal;
  const refused = refusal?.field && !draft ? { [refusal.field]: refusal.message } : {};
  const found = isChecked ? faultsOf(outbox, drafted({}).value, readCells(fields, card.cells)) : {};

  return {
    card,
    isBusy,
    isChanged: draft !== undefined,
    faults: { ...refused, ...found },
    change: (part) => outbox.setDraft(slot, drafted(part)),
    revert: () => (outbox.setDraft(slot), setChecked(false)),
    save(part = {}) {
      if (isBusy || isLocked(outbox)) return false;
      const { id, base, value } = drafted(part);
      const read = readCells(fields, value.cells);
      const isFaulty = Object.keys(faultsOf(outbox, value, read)).length > 0;
      setChecked(isFaulty);
      if (isFaulty) return false;
      outbox.put({ id, base, value: { ...value, cells: value.isAbstention ? {} : read.cells } });
      outbox.setDraft(slot);
      sent.current = id;
      void deliver();
      return true;
    },
    remove() {
      if (!own || !confirm(`Remove this?\n${titleOf(outbox.view, own.value)}`)) return false;
      outbox.put({ ...(draft ?? own), value: own.value }, true);
      outbox.setDraft(slot);
      void deliver();
      return true;
    },
    afterAnswer(goOn, onRefused) {
      setBusy(true);
      const patience = contact.peek() === "good" ? ANSWER_MILLISECONDS : 0;
      void Promise.race([deliver(), new Promise((resolve) => setTimeout(resolve, patience))]).then(() => {
        setBusy(false);
        if (!sent.current) return;
        if (outbox.cards.find(({ id }) => id === sent.current)?.letter?.refusal) onRefused?.(sent.current);
        else goOn();
      });
    },
  };
}
