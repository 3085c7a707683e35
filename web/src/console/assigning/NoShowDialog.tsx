import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { counted, someOf } from "../../ui/words";
import { Refused, useSaving } from "../lists/saving";
import type { EventState } from "../log";
import { type JudgeProgress, progressOf } from "../progress";
import { noShowNote } from "./notes";
import { planNoShow } from "./plan";

interface Props {
  event: EventState;
  judge: JudgeProgress;
  onClose: () => void;
}

export function NoShowDialog({ event, judge, onClose }: Props): JSX.Element {
  const { entries } = progressOf(event);
  const seed = useMemo(() => event.last, []);
  const { changes, added, short } = useMemo(() => planNoShow(event, judge.id, seed), [event]);
  const saving = useSaving();
  const { name } = judge.value;
  const takers = changes.slice(1).map(({ id }) => event.get("judge", id)?.name ?? "");
  return (
    <Dialog title={`Reassign the entries of ${name}`} onClose={onClose}>
      <div class="stack">
        <p>
          <bdi>{name}</bdi> will no longer be waited for. Marks already given stay, and still count.
        </p>
        {added > 0 && (
          <p>
            <b>{counted(added, "entry", "entries")}</b> will go to the judges with the least to do:{" "}
            <bdi>{someOf(takers, 12)}</bdi>.
          </p>
        )}
        {short.length > 0 && (
          <p class="advice">
            <b>{counted(short.length, "entry", "entries")} will have one judge fewer,</b> since every other judge has
            them already or cannot take them: <bdi>{someOf(short.map((id) => entries.get(id)?.label ?? ""))}</bdi>.
          </p>
        )}
        <Refused failure={saving.failure} />
        <div class="row">
          <button
            class="primary"
            disabled={judge.unmarked.length === 0}
            onClick={() => void saving.save(noShowNote(name), changes).then((isSaved) => isSaved && onClose())}
          >
            {saving.isBusy ? "Saving…" : "Reassign"}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
