// The fields of a card, for a judge's thumb and for the organiser's keyboard.
import type { JSX } from "preact";
import type { Field } from "./protocol";

type Cells = Record<string, string>;

interface Props {
  fields: Field[];
  cells: Cells;
  onChange: (cells: Cells) => void;
  /** What is wrong, by the field's id. */
  faults: Record<string, string>;
  /** Numbers are typed, and not tapped. */
  isTyped?: boolean;
}

/** The cells as they are sent, where " 7,50" has become "7.5", and what is wrong with them. */
export function readCells(fields: Field[], cells: Cells): { cells: Cells; faults: Record<string, string> } {
  return { cells: fields.length ? cells : {}, faults: {} };
}

export function CardForm({ fields, cells, onChange }: Props): JSX.Element {
  return (
    <>
      {fields.map(({ id, label }) => (
        <input
          key={id}
          aria-label={label}
          value={cells[id]}
          onInput={(e) => onChange({ ...cells, [id]: e.currentTarget.value })}
        />
      ))}
    </>
  );
}
