import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../event/protocol";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/words";
import { LinkTools } from "../lists/Link";
import { Confirmed, TextField } from "../lists/parts";
import { Refused, useEditing } from "../lists/saving";
import type { EventState } from "../log";
import { foldKey, identityOf, nameFault, tidyName } from "../names";
import { type EntryProgress, progressOf } from "../progress";

interface Props {
  event: EventState;
  entry: EntryProgress;
  onPrint: () => void;
  onClose: () => void;
}

export function EntryDialog({ event, entry, onPrint, onClose }: Props): JSX.Element {
  const { contestLabel, details, kind } = event.setup;
  const { entries, contests, judges } = progressOf(event);
  const { draft, saved, edit, save, isBusy, failure } = useEditing(event, "entry", entry.id);
  const [isTried, setTried] = useState(false);
  const name = tidyName(draft.name);
  const contest = contests.find((own) => own && foldKey(own) === foldKey(draft.contest)) ?? tidyName(draft.contest);
  const identity = identityOf(name, contestLabel && contest);
  const isTaken = [...entries.values()].some(
    (other) => other.id !== entry.id && identityOf(other.value.name, other.contest) === identity,
  );
  const faults = { name: nameFault(name, isTaken), contest: contestLabel && nameFault(contest, false) };
  // A match is in its home side's contest, so a side that moved would take its matches into another table.
  if (kind === "match" && entry.hasCards && foldKey(contest) !== foldKey(saved.contest) && saved.contest)
    faults.contest = "It has matches here, so it cannot move.";

  const finish = (note: string, parts: Partial<Entry> | null): void => {
    setTried(true);
    if (parts && (faults.name || faults.contest)) return;
    const tidied = Object.fromEntries(Object.entries(draft.details).map(([id, cell]) => [id, cell.trim()]));
    void save(note, parts && { name, contest, details: tidied, ...parts }).then((isSaved) => isSaved && onClose());
  };
  const submit = (submitting: Event): void => {
    submitting.preventDefault();
    if (JSON.stringify(draft) === JSON.stringify(saved)) return onClose();
    finish(name === saved.name ? `Changed the details of ${entry.label}` : `Renamed ${entry.label} to ${name}`, {});
  };
  const panel = judges.filter(({ due }) => due.includes(entry.id)).map(({ value }) => value.name);

  return (
    <Dialog title={entry.label} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <TextField
          label="Name"
          value={draft.name}
          fault={isTried ? faults.name : undefined}
          onChange={(text) => edit({ name: text })}
        />
        {(contestLabel || details.length > 0) && (
          <div class="side-by-side">
            {contestLabel && (
              <TextField
                label={contestLabel}
                value={draft.contest}
                suggestions={contests}
                fault={isTried ? faults.contest : undefined}
                onChange={(text) => edit({ contest: text })}
              />
            )}
            {details.map(({ id, label }) => (
              <TextField
                key={id}
                label={label}
                value={draft.details[id] ?? ""}
                onChange={(text) => edit({ details: { ...draft.details, [id]: text } })}
              />
            ))}
          </div>
        )}
        <p class="hint">
          {saved.isWithdrawn
            ? "It is withdrawn. Its marks are kept, and count again if you bring it back."
            : `It has ${kind === "match" ? counted(entry.marks, "match", "matches") : counted(entry.marks, "mark")}.`}
          {panel.length > 0 && ` Judged by ${panel.length > 12 ? counted(panel.length, "judge") : panel.join(", ")}.`}
        </p>
        <Refused failure={failure} />
        <div class="row">
          <button class="primary">{isBusy ? "Saving…" : "Save"}</button>
          <button
            type="button"
            onClick={() =>
              finish(`${saved.isWithdrawn ? "Brought back" : "Withdrew"} ${entry.label}`, {
                isWithdrawn: !saved.isWithdrawn,
              })
            }
          >
            {saved.isWithdrawn ? "Bring back" : "Withdraw"}
          </button>
          {!entry.hasCards && (
            <Confirmed
              label="Remove"
              question="It leaves the event."
              onConfirm={() => finish(`Removed the entry ${entry.label}`, null)}
            />
          )}
        </div>
      </form>
      <LinkTools event={event} id={entry.id} name={entry.label} label="Feedback link" onPrint={onPrint} />
    </Dialog>
  );
}
