// The labelled controls that the questions are made of.
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Topic } from "../rules/forms";
import type { Column } from "../rules/reader";
import { including, type Choice, type ColumnChoice, type Form } from "./form";

interface Labelled {
  label: string;
  /** For a control whose row says what it is. */
  isLabelHidden?: boolean;
  hint?: string;
}

function Field(props: Labelled & { id: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="question-field">
      <label for={props.id} class={props.isLabelHidden ? "question-unseen" : undefined}>
        {props.label}
      </label>
      {props.children}
      {props.hint && (
        <p class="hint" id={`${props.id}-hint`}>
          {props.hint}
        </p>
      )}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="question-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Select<T extends string>(
  props: Labelled & { value: T; choices: Choice<T>[]; onChange: (value: T) => void },
): JSX.Element {
  const id = useId();
  return (
    <Field {...props} id={id}>
      <select
        id={id}
        value={props.value}
        aria-describedby={props.hint && `${id}-hint`}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {props.choices.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** `none` is the choice of no column. Without it, a column must stay chosen. */
export function ColumnSelect(
  props: Labelled & {
    value: Column | undefined;
    columns: ColumnChoice[];
    none?: string;
    onChange: (column: Column) => void;
  },
): JSX.Element {
  const none = props.none ?? (props.value ? undefined : "Choose a column");
  const choices = [...(none ? [{ value: "", label: none }] : []), ...including(props.columns, [props.value])];
  return <Select {...props} value={props.value ?? ""} choices={choices} />;
}

interface Typed extends Labelled {
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

/**
 * What is being typed stays as it is until the field is left, though the rules may spell it in another way.
 * `tidy` gives undefined for what the rules cannot take, and they then keep their value.
 */
export function TextField(
  props: Typed & {
    tidy?: (typed: string) => string | undefined;
    fault?: string;
    suggestions?: string[];
    isFigure?: boolean;
  },
): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<{ typed: string; value: string }>();
  const tidy = props.tidy ?? String;
  // A value that has changed from elsewhere, as by undoing, ends the draft.
  const typed = draft?.value === props.value ? draft.typed : props.value;
  const isFaulty = typed !== props.value && tidy(typed) === undefined;
  const hint = isFaulty && typed !== "" ? props.fault : props.hint;
  const onInput = (text: string) => {
    const value = tidy(text) ?? props.value;
    setDraft({ typed: text, value });
    if (value !== props.value) props.onChange(value);
  };
  return (
    <Field {...props} id={id} hint={hint}>
      <input
        id={id}
        type="text"
        class={props.isFigure ? "question-figure" : undefined}
        autocomplete="off"
        list={props.suggestions && `${id}-list`}
        value={typed}
        placeholder={props.placeholder}
        aria-invalid={isFaulty}
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => onInput(event.currentTarget.value)}
        onBlur={() => setDraft(undefined)}
      />
      {props.suggestions && (
        <datalist id={`${id}-list`}>
          {[...new Set(props.suggestions)].map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
    </Field>
  );
}

/** A comma before three digits could mark thousands or decimals, so it is refused. */
function tidyFigure(typed: string): string | undefined {
  const figure = typed.trim().replace(/,(?=\d{1,2}$)/, ".");
  return /^-?(\d*\.)?\d+%?$/.test(figure) ? figure : undefined;
}

export function FigureField(props: Typed & { mayBeEmpty?: boolean }): JSX.Element {
  const tidy = (typed: string) => (props.mayBeEmpty && typed.trim() === "" ? "" : tidyFigure(typed));
  return <TextField {...props} isFigure tidy={tidy} fault="Type a plain number, such as 1500 or 0.5." />;
}

export function CountField(props: Labelled & { value: number; onChange: (count: number) => void }): JSX.Element {
  return (
    <TextField
      {...props}
      isFigure
      value={String(props.value)}
      tidy={(typed) => (/^[1-9]\d{0,5}$/.test(typed.trim()) ? typed.trim() : undefined)}
      fault="Type a whole number, from 1."
      onChange={(count) => props.onChange(Number(count))}
    />
  );
}

export function Tick(props: {
  label: string;
  isOn: boolean;
  isFixed?: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="question-tick">
      <input
        type="checkbox"
        checked={props.isOn}
        aria-disabled={props.isFixed}
        onClick={(event) => props.isFixed && event.preventDefault()}
        onChange={(event) => props.isFixed || props.onChange(event.currentTarget.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

/** Any number of columns, which stay in the sheet's order. */
export function ColumnTicks(props: {
  legend: string;
  columns: ColumnChoice[];
  chosen: Column[];
  needsOne?: boolean;
  onChange: (chosen: Column[]) => void;
}): JSX.Element {
  const all = including(props.columns, props.chosen);
  const toggle = (column: Column, isOn: boolean) =>
    all.map(({ value }) => value).filter((value) => (value === column ? isOn : props.chosen.includes(value)));
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      {all.map(({ value, label }) => (
        <Tick
          key={value}
          label={label}
          isOn={props.chosen.includes(value)}
          isFixed={props.needsOne && props.chosen.length === 1 && props.chosen[0] === value}
          onChange={(isOn) => props.onChange(toggle(value, isOn))}
        />
      ))}
    </fieldset>
  );
}

/** The focus moves to the section's control for adding, since this button goes with what it removes. */
export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const remove = () => {
    button.current?.closest("section")?.querySelector<HTMLElement>(".question-add")?.focus();
    onClick();
  };
  return (
    <button ref={button} type="button" class="quiet" aria-label={`Remove ${what}`} onClick={remove}>
      Remove
    </button>
  );
}

export function Written({ form, text, line }: { form: Form; text: string; line: number }): JSX.Element {
  return (
    <div class="question-written">
      <code>{text}</code>
      <button type="button" class="quiet" onClick={() => form.showLine(line)}>
        Edit line {line}
      </button>
    </div>
  );
}

/** The hand-written statements of these topics under the question's label, or else the children. */
export function UnlessByHand(props: {
  form: Form;
  topics: Topic[];
  label: string;
  children?: ComponentChildren;
}): JSX.Element {
  const statements = props.topics.flatMap((topic) => props.form.answers[topic].handWritten);
  if (statements.length === 0) return <>{props.children}</>;
  return (
    <fieldset>
      <legend>
        {props.label} <span class="hint">Written by hand</span>
      </legend>
      {statements.map(({ text, line }) => (
        <Written key={line} form={props.form} text={text} line={line} />
      ))}
    </fieldset>
  );
}
