// Entries by rounds, as a quizmaster's sheet has them.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Rows } from "../lists/parts";
import type { EventState } from "../log";
import { foldKey, matcher } from "../names";
import { type EntryProgress, lacking, progressOf, whyLeftOut } from "../progress";
import type { Opening } from "./CardDialog";

interface Props {
  event: EventState;
  search: string;
  onOpen: (opening: Opening) => void;
}

export function RoundGrid({ event, search, onOpen }: Props): JSX.Element {
  const { rounds, fields, entryLabel } = event.setup;
  const cards = useMemo(
    () => new Map(event.all("card").map((card) => [card.value.entry + card.value.round, card])),
    [event],
  );
  const matches = matcher(search);
  const entries = [...progressOf(event).entries.values()].filter(
    ({ value, label }) => !value.isWithdrawn && matches(foldKey(label)),
  );

  const cell = (entry: EntryProgress, round: { id: string; name: string }): JSX.Element => {
    const card = cards.get(entry.id + round.id);
    const score =
      fields.flatMap(({ id, type }) => (type === "text" ? [] : card?.value.cells[id] || "–")).join(" / ") || "✓";
    const doubt =
      card && (whyLeftOut(event, card.value) ?? lacking(event.setup, card.value).map((label) => `Lacks ${label}`)[0]);
    return (
      <td key={round.id}>
        <button
          class={card ? (doubt ? "is-doubtful" : "") : "is-blank"}
          title={doubt}
          aria-label={`${entry.label}, ${round.name}: ${card ? score : "no score"}${doubt ? `, ${doubt}` : ""}`}
          onClick={() => onOpen(card ? { id: card.id } : { blank: { entry: entry.id, round: round.id } })}
        >
          {card ? `${score}${doubt ? " !" : ""}` : "+"}
        </button>
      </td>
    );
  };
  return (
    <Rows
      label="Scores by round"
      class="round-grid"
      rows={entries}
      keyOf={({ id }) => id}
      headings={[entryLabel, ...rounds.map(({ name }) => name)].map((heading, at) => (
        <th key={at} scope="col">
          {heading}
        </th>
      ))}
      cells={(entry) => (
        <>
          <th scope="row">
            <bdi>{entry.label}</bdi>
          </th>
          {rounds.map((round) => cell(entry, round))}
        </>
      )}
    />
  );
}
