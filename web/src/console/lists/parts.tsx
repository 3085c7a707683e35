// Small parts that the lists of entries, judges and marks share.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { LongTable } from "../../ui/LongTable";
import "./lists.css";

function ignore(): void {}

interface RowsProps<Row> {
  label: string;
  class?: string;
  rows: Row[];
  headings: ComponentChildren;
  /** It keeps the focus on a row when others come above it. */
  keyOf?: (row: Row) => string;
  cells: (row: Row) => ComponentChildren;
}

export function Rows<Row>({ label, class: look = "", rows, headings, keyOf, cells }: RowsProps<Row>): JSX.Element {
  if (rows.length === 0) return <p class="empty">Nothing matches.</p>;
  const row = (index: number, attributes: object): JSX.Element => (
    <tr key={keyOf?.(rows[index] as Row) ?? index} {...attributes}>
      {cells(rows[index] as Row)}
    </tr>
  );
  return (
    <LongTable
      label={label}
      class={`listed ${look}`}
      count={rows.length}
      headings={headings}
      row={row}
      onView={ignore}
    />
  );
}

export function Search(props: { label: string; value: string; onChange: (text: string) => void }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

interface ChoiceProps {
  /** Each is a value and its words. */
  options: (readonly [string, string])[];
  value: string;
  onChange: (value: string) => void;
  label: string;
  isLabelSeen?: boolean;
}

export function Choice({ options, value, onChange, label, isLabelSeen }: ChoiceProps): JSX.Element {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id} class={isLabelSeen ? "" : "unseen"}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([own, words]) => (
          <option key={own} value={own}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  suggestions?: string[];
  fault?: string;
  type?: "date";
  onBlur?: () => void;
}

export function TextField({ label, value, onChange, suggestions, fault, type, onBlur }: TextProps): JSX.Element {
  const id = useId();
  const shared = {
    ...{ id, value, onBlur, "aria-invalid": !!fault, "aria-describedby": fault && `${id}-fault` },
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="labelled">
      <label for={id}>
        <bdi>{label}</bdi>
      </label>
      {type ? (
        <input {...shared} type={type} />
      ) : (
        <input {...shared} dir="auto" autocomplete="off" list={`${id}-list`} />
      )}
      <datalist id={`${id}-list`}>
        {suggestions?.map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
      {fault && (
        <p id={`${id}-fault`} class="fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}

export function Tick(props: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="ticked">
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      <span>{props.children}</span>
    </label>
  );
}

export function Tag({ isCaution, children }: { isCaution?: boolean; children: ComponentChildren }): JSX.Element {
  return <span class={isCaution ? "state-tag caution" : "state-tag"}>{children}</span>;
}

/** A button that asks before it acts. */
export function Confirmed(props: { label: string; question: string; onConfirm: () => void }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <span class={isAsking ? "row confirming" : "row"}>
      <span role="status" hidden={!isAsking}>
        {isAsking && props.question}
      </span>
      {isAsking && (
        <button type="button" class="primary" onClick={() => (setAsking(false), props.onConfirm())}>
          Yes, {props.label.toLowerCase()}
        </button>
      )}
      <button key="ask" type="button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? "No" : props.label}
      </button>
    </span>
  );
}
