// What a card is for: its judge and entry, its round and entry, or its date and sides.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Card } from "../../event/protocol";
import { Choice, TextField } from "../lists/parts";
import type { EventState } from "../log";
import { compareNames } from "../names";
import { progressOf } from "../progress";
import { type Option, Picker } from "./Picker";

/** A card that is being typed. What has not been chosen yet is undefined. */
export type Draft = Omit<Card, "judge" | "entry" | "opponent"> & Partial<Card>;

interface Props {
  event: EventState;
  draft: Draft;
  /** The card that is being corrected. */
  before?: Card;
  isTried: boolean;
  edit: (parts: Partial<Draft>) => void;
}

export function Subject({ event, draft, before, isTried, edit }: Props): JSX.Element {
  const { kind, entryLabel, rounds } = event.setup;
  const options = useMemo(() => {
    const { entries, judges } = progressOf(event);
    const sorted = (all: Option[]): Option[] => all.sort((a, b) => compareNames(a.label, b.label));
    const senders = judges.map(({ id, value }) => ({ id, label: value.name }));
    return {
      entry: sorted([...entries.values()]),
      judge: kind === "card" ? sorted(senders) : [{ id: "", label: "Organiser" }, ...sorted(senders)],
    };
  }, [event]);
  const picker = (label: string, part: "judge" | "entry" | "opponent"): JSX.Element => (
    <Picker
      {...{ label, isTried }}
      options={part === "judge" ? options.judge : options.entry}
      chosen={draft[part]}
      onChoose={(id) => edit({ [part]: id })}
    />
  );
  const roundOptions = rounds.map(({ id, name }) => [id, name] as const);
  if (!rounds.some(({ id }) => id === draft.round)) roundOptions.unshift([draft.round, "Choose a round"]);

  return (
    <div class="side-by-side subject">
      {kind === "card" && picker("Judge", "judge")}
      {kind === "round" && (
        <Choice
          isLabelSeen
          label="Round"
          options={roundOptions}
          value={draft.round}
          onChange={(round) => edit({ round })}
        />
      )}
      {kind === "match" && (
        <TextField
          type="date"
          label="Date"
          value={draft.round}
          fault={isTried && !draft.round ? "Give the date." : undefined}
          onChange={(round) => edit({ round })}
        />
      )}
      {picker(kind === "match" ? "Home" : entryLabel, "entry")}
      {kind === "match" && picker("Away", "opponent")}
      {kind !== "card" && before?.judge && picker("Sent by", "judge")}
    </div>
  );
}
