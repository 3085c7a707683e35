import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Judge } from "../../event/protocol";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/words";
import { LinkTools } from "../lists/Link";
import { Confirmed, TextField } from "../lists/parts";
import { Refused, useEditing } from "../lists/saving";
import type { EventState } from "../log";
import { foldKey, nameFault, tidyName } from "../names";
import { type JudgeProgress, judgeWord, progressOf } from "../progress";
import { JudgeEntries } from "./JudgeEntries";

interface Props {
  event: EventState;
  judge: JudgeProgress;
  onPrint: () => void;
  onClose: () => void;
}

function noteFor(before: Judge, after: Judge): string {
  const parts = (["entries", "conflicts"] as const).filter(
    (part) => JSON.stringify(before[part]) !== JSON.stringify(after[part]),
  );
  const changed = `the ${parts.join(" and ")}`;
  if (before.name !== after.name)
    return `Renamed ${before.name} to ${after.name}${parts.length > 0 ? `, and changed ${changed}` : ""}`;
  return parts.length > 0 ? `Changed ${changed} of ${after.name}` : "";
}

export function JudgeDialog({ event, judge, onPrint, onClose }: Props): JSX.Element {
  const { judges, entries } = progressOf(event);
  const { draft, saved, edit, save, isBusy, failure } = useEditing(event, "judge", judge.id);
  const [isTried, setTried] = useState(false);
  const name = tidyName(draft.name);
  const fault = nameFault(
    name,
    judges.some(({ id, value }) => id !== judge.id && foldKey(value.name) === foldKey(name)),
  );
  const finish = (note: string, parts: Partial<Judge> | null): void => {
    setTried(true);
    if (note === "") onClose();
    else if (!parts || !fault) void save(note, parts && { name, ...parts }).then((isSaved) => isSaved && onClose());
  };
  const submit = (submitting: Event): void => {
    submitting.preventDefault();
    finish(noteFor(saved, { ...draft, name }), {});
  };

  return (
    <Dialog title={judge.value.name} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <TextField
          label="Name"
          value={draft.name}
          fault={isTried ? fault : undefined}
          onChange={(text) => edit({ name: text })}
        />
        {event.setup.kind === "card" && entries.size > 0 && <JudgeEntries {...{ event, judge, draft, edit }} />}
        <Refused failure={failure} />
        <div class="row">
          <button class="primary">{isBusy ? "Saving…" : "Save"}</button>
          {saved.isSetAside && (
            <button type="button" onClick={() => finish(`Brought back ${saved.name}`, { isSetAside: false })}>
              Bring back
            </button>
          )}
          {/* A scorekeeper's scores are facts, which are corrected one by one. */}
          {!saved.isSetAside && event.setup.kind === "card" && (
            <Confirmed
              label="Set aside"
              question={`${counted(judge.cardCount, "card")} will stop counting, and no more will be taken. You can bring them back.`}
              onConfirm={() => finish(`Set aside ${saved.name}`, { isSetAside: true })}
            />
          )}
          {judge.cardCount === 0 && (
            <Confirmed
              label="Remove"
              question="Their link will stop working."
              onConfirm={() => finish(`Removed the ${judgeWord(event.setup)} ${saved.name}`, null)}
            />
          )}
        </div>
      </form>
      <LinkTools event={event} id={judge.id} name={saved.name} label="Link" onPrint={onPrint} />
    </Dialog>
  );
}
