// The workbench, on the event's marks.
import type { JSX } from "preact";
import { UndoButtons, useUndoKeys } from "../../app/undo";
import { Workbench } from "../../app/Workbench";
import { sentence } from "../../ui/words";
import { isForLackOfRows, ranking } from "../../work/results";
import { canRedo, canUndo } from "../../work/work";
import { Action, Asking, Fault } from "../actions";
import type { EventState } from "../log";
import { missingIn } from "../words";
import { discardDraft, hasDraft, isDraftOvertaken, saveDraft } from "./draft";
import { fed, feedFault } from "./feed";
import type { Saved } from "./saved";

function Saving({ event }: { event: EventState }): JSX.Element {
  const save = (): Promise<void> => saveDraft(event);
  if (isDraftOvertaken.value)
    return (
      <Asking isPrimary label="Use these rules" title="Replace the other rules?" yes="Replace them" run={save}>
        <p>Your draft lacks what has been saved since you began it. History shows what that was, and can undo this.</p>
      </Asking>
    );
  const { failure } = ranking.state.value;
  if (failure && (fed.value?.hasMarks || !isForLackOfRows(failure)))
    return (
      <Asking isPrimary label="Use these rules" title="Use rules that stop?" yes="Use them anyway" run={save}>
        <p>These rules give no standings yet. The board will not move until they are put right.</p>
      </Asking>
    );
  return (
    <Action isPrimary run={save}>
      Use these rules
    </Action>
  );
}

function statusOf(event: EventState, { exported, hasMarks }: Saved): JSX.Element {
  const reasons = [...(event.isJudgingOpen ? ["judging is open"] : []), ...missingIn(exported.awaited, event.setup)];
  if (!hasMarks) return <>The standings begin with the first mark.</>;
  return (
    <>
      <b>{reasons.length > 0 ? "Provisional:" : "Final:"}</b>{" "}
      {reasons.join(", ") || "judging is closed, and nothing is missing"}.
    </>
  );
}

/** It is always there, so that the first keystroke of a draft moves nothing. */
function Status({ event, shown }: { event: EventState; shown: Saved }): JSX.Element {
  const conflict = isDraftOvertaken.value && "other rules have been saved since you began it";
  return (
    <div class={hasDraft.value ? "results-status is-draft row" : "results-status row"}>
      <p>
        {hasDraft.value && (
          <span role="status">
            <b>Draft rules, not in use.</b> {sentence(conflict || "the board goes by the saved ones")}{" "}
          </span>
        )}
        {statusOf(event, shown)}
      </p>
      {hasDraft.value && (
        <>
          <Saving event={event} />
          <button onClick={() => discardDraft(event)}>Discard the draft</button>
        </>
      )}
      {(canUndo.value || canRedo.value) && (
        <span>
          <UndoButtons />
        </span>
      )}
    </div>
  );
}

const EMPTY = (
  <div class="empty">
    <h3>No marks yet</h3>
    <p>The standings appear here as the marks come in. You can change the rules meanwhile.</p>
  </div>
);

const CAUTION = (
  <p class="console-fault results-caution">
    <b>These hand-outs follow your draft rules, so they may differ from the board.</b> Use the rules or discard the
    draft before you hand anything out.
  </p>
);

export function Results({ event }: { event: EventState }): JSX.Element {
  useUndoKeys();
  const shown = fed.value;
  if (!shown)
    return <div class="empty">{feedFault.value ? <Fault failure={feedFault.value} /> : "Reading the marks…"}</div>;
  return (
    <>
      <Status event={event} shown={shown} />
      <Workbench empty={shown.hasMarks ? undefined : EMPTY} caution={hasDraft.value ? CAUTION : undefined} />
    </>
  );
}
