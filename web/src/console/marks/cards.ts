// Cards in words, and which of them stand for the same thing.
import type { Card } from "../../event/protocol";
import type { EventState, Held } from "../log";
import { progressOf } from "../progress";

export function entryLabelOf(event: EventState, id: string): string {
  return progressOf(event).entries.get(id)?.label ?? "an entry that was removed";
}

export function senderOf(event: EventState, id: string): string {
  return id === "" ? "Organiser" : (event.get("judge", id)?.name ?? "someone who was removed");
}

export function roundOf({ setup }: EventState, { round }: Card): string {
  return setup.kind === "round" ? (setup.rounds.find(({ id }) => id === round)?.name ?? "a removed round") : round;
}

/** Such as "the card of Ivo for Moss". */
export function titleOf(event: EventState, card: Card): string {
  const entry = entryLabelOf(event, card.entry);
  if (event.setup.kind === "card") return `the card of ${senderOf(event, card.judge)} for ${entry}`;
  if (event.setup.kind === "round") return `the score of ${entry} in ${roundOf(event, card)}`;
  return `the result of ${entry} v ${entryLabelOf(event, card.opponent)} on ${card.round}`;
}

/** Each is a label and a value. Every version of every card has the same labels. */
export function factsOf(event: EventState, card: Card): [string, string][] {
  const { kind, entryLabel, fields } = event.setup;
  const [entry, sender] = [entryLabelOf(event, card.entry), senderOf(event, card.judge)];
  const facts: Record<typeof kind, [string, string][]> = {
    card: [
      ["Judge", sender],
      [entryLabel, entry],
    ],
    round: [
      ["Round", roundOf(event, card)],
      [entryLabel, entry],
      ["Sent by", sender],
    ],
    match: [
      ["Date", card.round],
      ["Home", entry],
      ["Away", entryLabelOf(event, card.opponent)],
      ["Sent by", sender],
    ],
  };
  return [
    ...facts[kind],
    ...fields.map(({ id, label }): [string, string] => [
      label,
      card.isAbstention ? "Abstained" : (card.cells[id] ?? ""),
    ]),
  ];
}

export function isForSameThing({ setup }: EventState, a: Card, b: Card): boolean {
  const haveSides =
    (a.entry === b.entry && a.opponent === b.opponent) || (a.entry === b.opponent && a.opponent === b.entry);
  return haveSides && a.round === b.round && (setup.kind !== "card" || a.judge === b.judge);
}

/** The other card for which the server would refuse this one. */
export function twinOf(event: EventState, id: string, card: Card): Held<"card"> | undefined {
  if (card.isRepeat) return undefined;
  return event
    .all("card")
    .find((other) => other.id !== id && !other.value.isRepeat && isForSameThing(event, card, other.value));
}
