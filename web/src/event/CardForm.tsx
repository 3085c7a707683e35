// The fields of a card, for a judge's thumb and for the organiser's keyboard.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import "./card-form.css";
import { type Cells, rangeOf, tappedValues } from "./cells";
import type { Field } from "./protocol";

export { readCells } from "./cells";

const MOST_IN_A_ROW = 6;

interface Props {
  fields: Field[];
  cells: Cells;
  onChange: (cells: Cells) => void;
  /** What is wrong, by the field's id. */
  faults: Record<string, string>;
  /** Numbers are typed, and not tapped. */
  isTyped?: boolean;
}

interface FieldProps {
  field: Field;
  cell: string;
  fault?: string;
  onChange: (cell: string) => void;
}

function Label({ field }: { field: Field }): JSX.Element {
  return (
    <>
      <bdi>{field.label}</bdi> {!field.isRequired && <small>optional</small>}
    </>
  );
}

function Notes({ id, hint, fault }: { id: string; hint?: string; fault?: string }): JSX.Element {
  return (
    <div id={id}>
      {hint && (
        <p class="hint" dir="auto">
          {hint}
        </p>
      )}
      {fault && (
        <p class="field-fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}

function Tapped({ field, cell, fault, onChange, values }: FieldProps & { values: string[] }): JSX.Element {
  const id = useId();
  const columns = Math.ceil(values.length / Math.ceil(values.length / MOST_IN_A_ROW));
  // A mark from before the form changed may have no button, and must still be seen.
  const stray = cell !== "" && !values.includes(cell) ? `It was ${cell}.` : "";
  return (
    <fieldset class="card-field" role="radiogroup" aria-describedby={id} aria-invalid={fault !== undefined}>
      <legend>
        <Label field={field} />
      </legend>
      <Notes id={id} hint={[field.hint, stray].filter(Boolean).join(" ")} fault={fault} />
      <div class={`taps is-${field.type}`} style={{ "--columns": columns }}>
        {values.map((value) => (
          <label key={value}>
            <input type="radio" name={id} checked={cell === value} onChange={() => onChange(value)} />
            <bdi>{value}</bdi>
          </label>
        ))}
      </div>
      {!field.isRequired && cell !== "" && (
        <button type="button" class="quiet" onClick={() => onChange("")}>
          Clear <span class="unseen">{field.label}</span>
        </button>
      )}
    </fieldset>
  );
}

function Typed({ field, cell, fault, onChange }: FieldProps): JSX.Element {
  const id = useId();
  const shared = {
    id,
    value: cell,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": fault !== undefined,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="card-field">
      <label for={id}>
        <Label field={field} />
      </label>
      <Notes id={`${id}-notes`} hint={field.hint} fault={fault} />
      {field.type === "number" ? (
        <div class="row">
          <input
            {...shared}
            // An iPhone's keypads for numbers have no minus sign.
            inputMode={field.min < 0 ? "text" : Number.isInteger(field.step) ? "numeric" : "decimal"}
            autocomplete="off"
            aria-describedby={`${id}-notes ${id}-range`}
          />
          <span id={`${id}-range`} class="hint">
            {rangeOf(field)}
          </span>
        </div>
      ) : (
        <textarea {...shared} dir="auto" rows={2} />
      )}
    </div>
  );
}

export function CardForm({ fields, cells, onChange, faults, isTyped }: Props): JSX.Element {
  return (
    <div class="card-form">
      {fields.map((field) => {
        const values =
          field.type === "choice" ? field.choices : field.type === "number" && !isTyped ? tappedValues(field) : [];
        const props = {
          field,
          cell: cells[field.id] ?? "",
          fault: faults[field.id],
          onChange: (cell: string) => onChange({ ...cells, [field.id]: cell }),
        };
        return values.length > 0 ? (
          <Tapped key={field.id} {...props} values={values} />
        ) : (
          <Typed key={field.id} {...props} />
        );
      })}
    </div>
  );
}
