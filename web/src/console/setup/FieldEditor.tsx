import type { JSX } from "preact";
import type { Field } from "../../event/protocol";
import { NumberBox, TextBox, Tick } from "./controls";

export const FIELD_TYPES = {
  number: { type: "number", min: 0, max: 10, step: 1 },
  choice: { type: "choice", choices: [] as string[] },
  text: { type: "text" },
} as const;

export function FieldEditor({ field, onChange }: { field: Field; onChange: (field: Field) => void }): JSX.Element {
  const { id, label, isRequired, hint } = field;
  const setType = (type: Field["type"]): void => onChange({ id, label, isRequired, hint, ...FIELD_TYPES[type] });
  return (
    <>
      <TextBox label="Name" value={label} onChange={(label) => onChange({ ...field, label })} />
      <label class="is-fitted">
        Answer
        <select value={field.type} onChange={(input) => setType(input.currentTarget.value as Field["type"])}>
          <option value="number">A number</option>
          <option value="choice">A choice</option>
          <option value="text">Text</option>
        </select>
      </label>
      {field.type === "number" && (
        <>
          <NumberBox label="From" value={field.min} onChange={(min) => onChange({ ...field, min })} />
          <NumberBox label="To" value={field.max} onChange={(max) => onChange({ ...field, max })} />
          <NumberBox label="Step" value={field.step} onChange={(step) => onChange({ ...field, step })} />
        </>
      )}
      {field.type === "choice" && (
        <label>
          Choices, one on each line
          <textarea
            dir="auto"
            rows={3}
            value={field.choices.join("\n")}
            onInput={(input) => onChange({ ...field, choices: input.currentTarget.value.split("\n") })}
          />
        </label>
      )}
      <span class="setup-break" />
      <TextBox label="Hint" value={hint ?? ""} onChange={(hint) => onChange({ ...field, hint })} />
      <Tick label="Required" value={isRequired} onChange={(isRequired) => onChange({ ...field, isRequired })} />
    </>
  );
}
