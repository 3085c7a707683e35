import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { about, host } from "../engine/engine";
import { Dialog } from "../ui/Dialog";
import { intake } from "../work/intake";
import { saveWork } from "../work/storage";
import { canRedo, canUndo, filesOf, forgetAll, work } from "../work/work";
import { UndoButtons } from "./undo";
import { pointedCell, show } from "./view";

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 30 24" aria-hidden="true">
      <path fill="var(--silver)" d="M0 10h9.5v14H0z" />
      <path fill="var(--gold)" d="M10.25 0h9.5v24h-9.5z" />
      <path fill="var(--bronze)" d="M20.5 15H30v9h-9.5z" />
    </svg>
  );
}

function AboutDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title={`podium ${about.value?.version ?? ""}`} onClose={onClose}>
      <p>podium turns a score sheet into standings. It works exactly, and says why each place fell as it did.</p>
      <p>
        {host().isLocal
          ? "Nothing leaves this device."
          : "Your sheets go to the podium server that you opened, and nowhere else."}{" "}
        This browser keeps your work until you choose “Forget all”.
      </p>
      <h3>Licences of the parts</h3>
      <pre class="notices" tabIndex={0} role="region" aria-label="Licences">
        {[host().notices, document.getElementById("notices")?.textContent].join("\n\n\n").trim()}
      </pre>
    </Dialog>
  );
}

function ForgetDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const forget = (): void => {
    intake.clear();
    forgetAll();
    saveWork(true);
    host().forgetLink?.();
    pointedCell.value = undefined;
    show("questions");
    show("standings");
    onClose();
  };
  return (
    <Dialog title="Forget all?" onClose={onClose}>
      <p>
        The sheets and the rules go from this browser, and that cannot be undone. Your own files stay as they are.
        {host().forgetLink && " To come back, you will need the link again."}
      </p>
      <div class="row">
        <button class="primary" onClick={forget}>
          Forget all
        </button>
        <button onClick={onClose}>Keep my work</button>
      </div>
    </Dialog>
  );
}

export function TopBar(): JSX.Element {
  const [dialog, setDialog] = useState<"about" | "forget">();
  const close = (): void => setDialog(undefined);
  const hasWork = canUndo.value || canRedo.value || work.value.rules !== "" || filesOf(work.value).length > 0;
  return (
    <header class="top">
      <h1>
        <Logo />
        <span>podium</span>
      </h1>
      {hasWork && (
        <>
          <UndoButtons />
          <button class="quiet" onClick={() => setDialog("forget")}>
            Forget all
          </button>
        </>
      )}
      {host().eventsAddress && <a href={host().eventsAddress?.()}>Events</a>}
      <button class="quiet" onClick={() => setDialog("about")}>
        About
      </button>
      {dialog === "about" && <AboutDialog onClose={close} />}
      {dialog === "forget" && <ForgetDialog onClose={close} />}
    </header>
  );
}
