// One person's link: copying it, revoking it, and choosing the address that it has.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { linkOf, origin, origins } from "../links";
import type { EventState } from "../log";
import { Choice, Confirmed } from "./parts";
import { Refused, useSaving } from "./saving";

const TOLD_MILLISECONDS = 2500;

/** A page on plain HTTP has no navigator.clipboard. The field goes beside the button, since a dialog bars all else. */
function copy(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  return isCopied;
}

export function CopyLink({ id, name, isQuiet }: { id: string; name: string; isQuiet?: boolean }): JSX.Element {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(""), TOLD_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      type="button"
      class={isQuiet ? "copy-link quiet" : "copy-link"}
      aria-live="polite"
      onClick={(event) => setOutcome(copy(linkOf(id), event.currentTarget) ? "Copied" : "Not copied")}
    >
      {outcome || "Copy link"}
      <span class="unseen"> for {name}</span>
    </button>
  );
}

export function OriginChoice(): JSX.Element | null {
  if (origins.value.length === 0)
    return (
      <p class="advice">
        <b>Phones cannot open these links.</b> podium is serving this computer alone. Start it again with{" "}
        <code>podium serve --listen 0.0.0.0</code>, and then hand the links out.
      </p>
    );
  if (origins.value.length === 1) return null;
  return (
    <Choice
      isLabelSeen
      label="The address that phones can reach"
      options={origins.value.map((own) => [own, own])}
      value={origin.value}
      onChange={(own) => (origin.value = own)}
    />
  );
}

interface Props {
  event: EventState;
  id: string;
  name: string;
  label: string;
  onPrint: () => void;
}

export function LinkTools({ event, id, name, label, onPrint }: Props): JSX.Element {
  const saving = useSaving();
  const [isRevoked, setRevoked] = useState(false);
  const revoke = (): void =>
    void saving.save(`Revoked the link of ${name}`, [event.change("link", id, {})]).then(setRevoked);
  return (
    <div class="stack apart">
      <label class="labelled">
        {label}
        <input readOnly value={linkOf(id)} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <OriginChoice />
      <div class="row">
        <CopyLink id={id} name={name} />
        <button onClick={onPrint}>Print a QR card</button>
        <Confirmed
          label="Revoke the link"
          question="The old link and its QR card will stop working."
          onConfirm={revoke}
        />
      </div>
      {isRevoked && <p role="status">The old link no longer works. Hand out the new one above.</p>}
      <Refused failure={saving.failure} />
    </div>
  );
}
