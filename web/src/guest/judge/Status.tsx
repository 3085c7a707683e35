// What has been saved and what has not. It is always in view.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/words";
import type { Outbox } from "./outbox";
import { contact, lastSaved, store } from "./session";
import { Unsaved } from "./Unsaved";

/** A mark that is on its way for less than this is no cause for alarm. */
const SENDING_MILLISECONDS = 1500;

function newsOf(outbox: Outbox, isSlow: boolean): { tone: string; text: string } {
  const refused = outbox.unsaved.filter(({ refusal }) => refusal).length;
  const waiting = outbox.unsaved.length - refused;
  if (waiting > 0 && refused === 0 && !isSlow && contact.value === "good") return { tone: "plain", text: "Sending…" };
  const troubles = [
    refused > 0 && `${counted(refused, "mark was", "marks were")} not accepted.`,
    waiting > 0 && `${counted(waiting, "mark is", "marks are")} on this phone only; keep this page open.`,
  ];
  if (refused + waiting > 0)
    return { tone: refused > 0 ? "alert" : "caution", text: troubles.filter(Boolean).join(" ") };
  if (contact.value === "lost") return { tone: "caution", text: "No connection. You can go on marking." };
  if (lastSaved.value) {
    const { step, title } = lastSaved.value;
    return { tone: "good", text: `${step.changes[0].value ? "Saved" : "Removed"}: ${title}` };
  }
  return { tone: "plain", text: "Nothing is waiting to be sent." };
}

export function UnsavedList({ outbox, onLeave }: { outbox: Outbox; onLeave?: () => void }): JSX.Element {
  return (
    <>
      {outbox.unsaved.map((letter) => (
        <Unsaved key={letter.step.id} outbox={outbox} letter={letter} onLeave={onLeave} />
      ))}
    </>
  );
}

export function Status({ outbox }: { outbox: Outbox }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const hasUnsaved = outbox.unsaved.length > 0;
  useEffect(() => void (hasUnsaved || setOpen(false)), [hasUnsaved]);
  const [isSlow, setSlow] = useState(hasUnsaved);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(hasUnsaved), hasUnsaved ? SENDING_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [hasUnsaved]);
  const { tone, text } = newsOf(outbox, isSlow);
  const close = (): void => setOpen(false);
  return (
    <>
      <div class={`status is-${tone}`}>
        <p role="status">{text}</p>
        {hasUnsaved && tone !== "plain" && <button onClick={() => setOpen(true)}>Show</button>}
      </div>
      {store.isRefused.value && (
        <p class="notice" role="alert">
          This browser will not store your marks. Any that have not been sent are lost if you close or reload this page.
        </p>
      )}
      {isOpen && (
        <Dialog title="On this phone only" onClose={close}>
          <UnsavedList outbox={outbox} onLeave={close} />
        </Dialog>
      )}
    </>
  );
}
