// Taking a step from a screen, which is busy meanwhile and then shows any refusal.
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { failureOf, refusalOf } from "../../engine/host";
import type { Failure } from "../../engine/protocol";
import type { Change, Records } from "../../event/protocol";
import "../../problems/problems.css";
import { sentence } from "../../ui/words";
import { event as live, take } from "../live";
import type { EventState } from "../log";
import { merged } from "./merging";

const MOST_SHOWN = 3;

export interface Saving {
  isBusy: boolean;
  failure?: Failure;
  /** Settles with whether the step was taken. `onRefused` may put another failure, or none, in a refusal's place. */
  save: (note: string, changes: Change[], onRefused?: (failure: Failure) => Failure | undefined) => Promise<boolean>;
}

export function useSaving(): Saving {
  const [state, setState] = useState<Omit<Saving, "save">>({ isBusy: false });
  // A second press can come before the screen has been drawn again.
  const isSending = useRef(false);
  const save: Saving["save"] = async (note, changes, onRefused = (failure) => failure) => {
    if (isSending.current) return false;
    isSending.current = true;
    setState({ isBusy: true });
    const failure = await take(note, changes).then(() => undefined, failureOf);
    isSending.current = false;
    setState({ isBusy: false, failure: failure && onRefused(failure) });
    return !failure;
  };
  return { ...state, save };
}

export function codeOf(failure: Failure): string | undefined {
  return failure.diagnostics[0]?.code;
}

export interface Editing<Value> extends Omit<Saving, "save"> {
  /** The record as the editor found it, with the organiser's changes. */
  draft: Value;
  edit: (parts: Partial<Value>) => void;
  /** Saves the draft with these parts changed. Null removes the record. */
  save: (note: string, parts: Partial<Value> | null) => Promise<boolean>;
  /** The record as it is saved. */
  saved: Value;
}

/** Where someone else has changed the record, the editor shows their version under the organiser's own changes. */
export function useEditing<K extends "entry" | "judge">(event: EventState, kind: K, id: string): Editing<Records[K]> {
  const [opened, setOpened] = useState(event);
  const saved = opened.get(kind, id) as Records[K];
  const [draft, setDraft] = useState(saved);
  const saving = useSaving();
  const onRefused = (failure: Failure): Failure => {
    const now = live.peek();
    if (codeOf(failure) !== "conflict" || !now?.get(kind, id)) return failure;
    setOpened(now);
    setDraft((mine) => merged(saved, mine, now.get(kind, id)) as Records[K]);
    const advice = "This now shows your changes on top of theirs. Check it, and save again.";
    return refusalOf("conflict", `someone else has changed ${now.get(kind, id)?.name} meanwhile`, advice).failure;
  };
  return {
    ...{ ...saving, draft, saved },
    edit: (parts) => setDraft((before) => ({ ...before, ...parts })),
    save: (note, parts) => saving.save(note, [opened.change(kind, id, parts && { ...draft, ...parts })], onRefused),
  };
}

export function Refused({
  failure,
  children,
}: {
  failure?: Failure;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (!failure) return null;
  return (
    <div class="problem" role="alert">
      {failure.diagnostics.slice(0, MOST_SHOWN).map(({ message, advice, line, file, code }, at) => (
        <p key={at}>
          <b>{sentence(file && line > 0 && code === "extra-cells" ? `Row ${line}: ${message}` : message)}</b>{" "}
          {sentence(advice)}
        </p>
      ))}
      {children}
    </div>
  );
}
