// The labelled controls that the set-up is made of.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function TextBox({
  label,
  value,
  onChange,
  placeholder,
}: Props<string> & { placeholder?: string }): JSX.Element {
  return (
    <label>
      {label}
      <input
        dir="auto"
        maxLength={200}
        placeholder={placeholder}
        value={value}
        onInput={(input) => onChange(input.currentTarget.value)}
      />
    </label>
  );
}

function numberIn(text: string): number {
  return /^\s*-?\d*[.,]?\d+\s*$/.test(text) ? Number(text.replace(",", ".")) : NaN;
}

/** What is half typed, such as "0.", stays on show. Its value is NaN. */
export function NumberBox({ label, value, onChange }: Props<number>): JSX.Element {
  const [typed, setTyped] = useState("");
  return (
    <label class="is-short">
      {label}
      <input
        value={Object.is(numberIn(typed), value) ? typed : value}
        aria-invalid={Number.isNaN(value)}
        onInput={({ currentTarget }) => (setTyped(currentTarget.value), onChange(numberIn(currentTarget.value)))}
      />
    </label>
  );
}

export function Tick({ label, value, onChange }: Props<boolean>): JSX.Element {
  return (
    <label class="is-tick">
      <input type="checkbox" checked={value} onChange={(input) => onChange(input.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ListProps<Item> {
  /** Such as "field". */
  noun: string;
  items: Item[];
  most: number;
  fresh: () => Item;
  onChange: (items: Item[]) => void;
  children: (item: Item, onChange: (item: Item) => void) => ComponentChildren;
}

export function List<Item extends { id: string }>(props: ListProps<Item>): JSX.Element {
  const { noun, items, onChange } = props;
  const list = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<Item>();
  useLayoutEffect(
    () => added && list.current?.querySelector<HTMLElement>("fieldset:last-of-type input")?.focus(),
    [added],
  );
  const add = (item = props.fresh()): void => (onChange([...items, item]), setAdded(item));
  const raise = (at: number): void =>
    onChange([...items.slice(0, at - 1), ...items.slice(at - 1, at + 1).reverse(), ...items.slice(at + 1)]);
  return (
    <div ref={list} class="setup-list">
      {items.map((item, at) => (
        <fieldset key={item.id} class="row" aria-label={`${noun} ${at + 1}`}>
          {props.children(item, (next) => onChange(items.map((own) => (own === item ? next : own))))}
          <span class="setup-moves">
            <button class="quiet" aria-disabled={at === 0} onClick={() => at > 0 && raise(at)}>
              Move up
            </button>
            <button class="quiet" onClick={() => onChange(items.filter((own) => own !== item))}>
              Remove
            </button>
          </span>
        </fieldset>
      ))}
      <button disabled={items.length >= props.most} onClick={() => add()}>
        Add a {noun}
      </button>
    </div>
  );
}
