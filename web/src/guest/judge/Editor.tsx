// The form around a card that has the screen to itself.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardForm } from "../../event/CardForm";
import { type Editing, isLocked } from "./editing";
import type { Outbox, OwnCard } from "./outbox";
import { Unsaved } from "./Unsaved";

interface Props {
  outbox: Outbox;
  editing: Editing;
  own?: OwnCard;
  onDone: () => void;
  onRefused?: (id: string) => void;
  /** What comes before the fields. */
  children?: ComponentChildren;
  /** Buttons beside Save. */
  actions?: ComponentChildren;
}

export function CardFault({ editing }: { editing: Editing }): JSX.Element | null {
  return editing.faults[""] ? (
    <p class="field-fault" role="alert">
      {editing.faults[""]}
    </p>
  ) : null;
}

export function Editor({ outbox, editing, own, onDone, onRefused, children, actions }: Props): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const [failures, setFailures] = useState(0);
  const refused = own?.letter?.refusal && own.letter;
  useLayoutEffect(() => {
    const field = form.current?.querySelector<HTMLElement>(
      "[aria-invalid=true] input, [aria-invalid=true]:not(fieldset)",
    );
    if (failures > 0) field?.focus({ preventScroll: true });
    form.current?.querySelector(".field-fault, .unsaved")?.scrollIntoView({ block: "center" });
  }, [failures, refused?.step.id]);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (editing.save()) editing.afterAnswer(onDone, onRefused);
    else setFailures(failures + 1);
  };
  const { fields, kind } = outbox.view.setup;
  return (
    <form ref={form} class="editor" noValidate onSubmit={onSubmit}>
      {refused && !editing.faults[refused.refusal?.field ?? ""] && (
        <Unsaved outbox={outbox} letter={refused} isInCard />
      )}
      <fieldset disabled={isLocked(outbox)}>
        {children}
        <CardForm
          fields={fields}
          cells={editing.card.cells}
          faults={editing.faults}
          isTyped={kind === "match"}
          onChange={(cells) => editing.change({ cells })}
        />
        <CardFault editing={editing} />
        <button class="primary save" aria-disabled={editing.isBusy}>
          {editing.isBusy ? "Sending…" : "Save"}
        </button>
        <div class="row">
          {actions}
          {editing.isChanged && (
            <button type="button" class="quiet" onClick={editing.revert}>
              {own ? "Undo my changes" : "Start again"}
            </button>
          )}
        </div>
      </fieldset>
    </form>
  );
}
