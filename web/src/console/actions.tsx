// Buttons whose work goes to the server. Each is held while it is busy, and says what stopped it.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Failure } from "../engine/protocol";
import { useTask } from "../engine/task";
import { Dialog } from "../ui/Dialog";
import { sentence } from "../ui/words";

export function Fault({ failure }: { failure?: Failure }): JSX.Element | null {
  const first = failure?.diagnostics[0];
  return first ? (
    <p class="console-fault" role="alert">
      <b>{sentence(first.message)}</b> {sentence(first.advice)}
    </p>
  ) : null;
}

interface ActionProps {
  /** Text that it gives is shown when it has ended. */
  run: () => Promise<unknown>;
  isPrimary?: boolean;
  children: ComponentChildren;
}

export function Action({ run, isPrimary, children }: ActionProps): JSX.Element {
  const task = useTask<unknown>();
  const { value, failure, isBusy } = task.state.value;
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "primary" : ""}
        aria-disabled={isBusy}
        onClick={() => task.state.peek().isBusy || void task.start(run)}
      >
        {children}
      </button>
      {!isBusy && <Fault failure={failure} />}
      {!isBusy && !failure && typeof value === "string" && (
        <p class="console-done hint" role="status">
          {value}
        </p>
      )}
    </>
  );
}

interface ConfirmProps extends ActionProps {
  title: string;
  /** What the button that goes ahead says. */
  yes: string;
  onClose: () => void;
}

export function Confirm({ title, yes, run, onClose, children }: ConfirmProps): JSX.Element {
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <div class="row">
        <Action isPrimary run={() => run().then(onClose)}>
          {yes}
        </Action>
        <button onClick={onClose}>Cancel</button>
      </div>
    </Dialog>
  );
}

/** A button that asks first. Its children say what will happen. */
export function Asking(props: Omit<ConfirmProps, "onClose"> & { label: ComponentChildren }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class={props.isPrimary ? "primary" : ""} onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {isAsking && <Confirm {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
