// Choosing a judge or an entry by typing a part of its name.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { TextField } from "../lists/parts";
import { foldKey, withoutAccents } from "../names";

export interface Option {
  id: string;
  label: string;
}

interface Props {
  label: string;
  options: Option[];
  /** Undefined until one is chosen. */
  chosen?: string;
  onChoose: (id?: string) => void;
  /** Whether to say what is wrong. */
  isTried: boolean;
}

/** Those that have the whole name; failing that those that have it as words, those that begin so, and then any with it. */
function candidates(options: (Option & { key: string })[], typed: string): Option[] {
  const text = foldKey(typed);
  const tests = [
    (key: string) => key === text,
    (key: string) => ` ${key} `.includes(` ${text} `),
    (key: string) => key.startsWith(text),
    (key: string) => key.includes(text),
    (key: string) => withoutAccents(key).includes(withoutAccents(text)),
  ];
  return (text && tests.map((test) => options.filter(({ key }) => test(key))).find((found) => found.length > 0)) || [];
}

export function Picker({ label, options, chosen, onChoose, isTried }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const keyed = useMemo(() => options.map((option) => ({ ...option, key: foldKey(option.label) })), [options]);
  const type = (text: string): void => {
    const found = candidates(keyed, text);
    setTyped(text);
    onChoose(found.length === 1 ? found[0]?.id : undefined);
  };
  const isUnsettled = chosen === undefined;
  const fault = !typed?.trim()
    ? "Type a name."
    : candidates(keyed, typed).length > 1
      ? "Several names have that. Type more."
      : "No name has that.";
  const name = options.find(({ id }) => id === chosen)?.label;
  return (
    <div class="picker">
      <TextField
        label={label}
        value={typed ?? name ?? ""}
        suggestions={options.map((option) => option.label)}
        fault={isUnsettled && isTried ? fault : undefined}
        onChange={type}
        onBlur={() => isUnsettled || setTyped(undefined)}
      />
    </div>
  );
}
