// Every card, the latest first.
import type { JSX } from "preact";
import type { Card } from "../../event/protocol";
import { Rows, Tag } from "../lists/parts";
import type { EventState, Held } from "../log";
import { foldKey, matcher } from "../names";
import { lacking, offTheForm, progressOf, whyLeftOut } from "../progress";
import { entryLabelOf, roundOf, senderOf, titleOf } from "./cards";

export interface Filter {
  search: string;
  /** "counts", "left out", "incomplete", or "" for all. */
  status: string;
  /** "" for all. */
  judge: string;
}

/** A card's value stays the same object from one state to the next, so its cells are folded only once. */
const foldedCells = new WeakMap<Card, string>();

export function findCards(event: EventState, { search, status, judge }: Filter): Held<"card">[] {
  const { entries, judges } = progressOf(event);
  const names = new Map([
    ...[...entries.values()].map(({ id, label }) => [id, foldKey(label)] as const),
    ...judges.map(({ id, value }) => [id, foldKey(value.name)] as const),
    ...event.setup.rounds.map(({ id, name }) => [id, foldKey(name)] as const),
  ]);
  const textOf = (card: Card): string => {
    // Marks are left out, or a search for "Team 7" would find every 7.
    if (!foldedCells.has(card))
      foldedCells.set(
        card,
        foldKey(
          Object.values(card.cells)
            .filter((cell) => isNaN(Number(cell)))
            .join(" "),
        ),
      );
    const subjects = [card.judge, card.entry, card.opponent, card.round].map((id) => names.get(id));
    return [...subjects, event.setup.kind === "match" ? card.round : "", foldedCells.get(card)].join(" ");
  };
  const hasStatus = (card: Card): boolean =>
    status === "incomplete"
      ? lacking(event.setup, card).length + offTheForm(event.setup, card).length > 0
      : !whyLeftOut(event, card) === (status === "counts");
  const matches = matcher(search);
  return event
    .all("card")
    .filter(
      ({ value }) =>
        (!judge || value.judge === judge) && (!status || hasStatus(value)) && (!search || matches(textOf(value))),
    )
    .reverse();
}

interface Props {
  event: EventState;
  cards: Held<"card">[];
  onOpen: (id: string) => void;
}

export function CardList({ event, cards, onOpen }: Props): JSX.Element {
  const { kind, entryLabel, fields } = event.setup;
  const subjects = {
    card: [entryLabel, "Judge"],
    round: [entryLabel, "Round", "Sent by"],
    match: ["Match", "Date", "Sent by"],
  }[kind];
  const headings = (
    <>
      {[...subjects, "Counts"].map((heading, at) => (
        <th key={at} scope="col">
          {heading}
        </th>
      ))}
      {fields.map(({ id, label, type }) => (
        <th key={id} scope="col" class={type === "number" ? "figure" : ""}>
          {label}
        </th>
      ))}
    </>
  );
  const cells = ({ id, value: card }: Held<"card">): JSX.Element => {
    const [reason, lacks] = [whyLeftOut(event, card), lacking(event.setup, card)];
    const misfits = offTheForm(event.setup, card);
    return (
      <>
        <th scope="row">
          <button class="quiet" title={`Correct ${titleOf(event, card)}`} onClick={() => onOpen(id)}>
            <bdi>{entryLabelOf(event, card.entry)}</bdi>
            {card.opponent && (
              <>
                {" "}
                v <bdi>{entryLabelOf(event, card.opponent)}</bdi>
              </>
            )}
          </button>
        </th>
        {kind !== "card" && (
          <td>
            <bdi>{roundOf(event, card)}</bdi> {card.isRepeat && <Tag>Repeat</Tag>}
          </td>
        )}
        <td>
          <bdi>{senderOf(event, card.judge)}</bdi>
        </td>
        <td class="counts">
          {reason ? (
            <Tag isCaution>No: {reason.toLowerCase()}</Tag>
          ) : lacks.length > 0 ? (
            <Tag isCaution>Lacks {lacks.join(", ")}</Tag>
          ) : misfits.length > 0 ? (
            <Tag isCaution>
              Yes, but {misfits.join(", ")} no longer {misfits.length > 1 ? "fit" : "fits"} the form
            </Tag>
          ) : (
            <span class="remark">Yes</span>
          )}
        </td>
        {fields.map((field) => (
          <td key={field.id} class={`${field.type === "number" ? "figure" : ""} ${reason ? "remark" : ""}`}>
            <bdi>{card.isAbstention ? "" : card.cells[field.id]}</bdi>
          </td>
        ))}
      </>
    );
  };
  return <Rows label="The marks" rows={cards} keyOf={({ id }) => id} headings={headings} cells={cells} />;
}
