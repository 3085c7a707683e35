// A mark that the server does not have: what it was, why not, and what the judge can do.
import type { JSX } from "preact";
import { linesOf } from "./marks";
import { isLocked } from "./editing";
import type { Letter, Outbox } from "./outbox";
import { go } from "./place";
import { contact, deliver } from "./session";

interface Props {
  outbox: Outbox;
  letter: Letter;
  /** Its form is in view. */
  isInCard?: boolean;
  onLeave?: () => void;
}

function Lines({ heading, lines }: { heading?: string; lines: string[] }): JSX.Element {
  return (
    <div>
      {heading && <b>{heading}</b>}
      {lines.map((line, at) => (
        <p key={at} dir="auto">
          {line}
        </p>
      ))}
    </div>
  );
}

function reasonOf({ refusal }: Letter, isMatch: boolean, hasRival: boolean): string {
  if (!refusal) return "Not sent yet.";
  if (refusal.code === "judging-closed") return "Judging closed before this arrived. Show it to the organiser.";
  if (refusal.code === "not-yours") return "This is no longer yours to mark. Show it to the organiser.";
  if (refusal.code === "twice" && isMatch) return "There is already a result for these sides on that day.";
  if (refusal.code === "twice" && !hasRival)
    return "Someone else has sent this already. Tell the organiser if yours is right.";
  if (refusal.code === "twice" || refusal.code === "conflict")
    return `The organiser or another device ${hasRival ? "changed" : "removed"} this meanwhile. Choose which is right.`;
  return refusal.message;
}

export function Unsaved({ outbox, letter, isInCard, onLeave }: Props): JSX.Element {
  const { card, step, refusal } = letter;
  const { id, value } = step.changes[0];
  const { kind } = outbox.view.setup;
  const code = refusal?.code;
  const isClash = code === "conflict" || code === "twice";
  const rival = isClash ? outbox.rivalOf(letter) : undefined;
  const canSend = !isLocked(outbox) && contact.value !== "ended";
  const choice = (label: string, act: () => unknown): JSX.Element => (
    <button type="button" onClick={() => (act(), void deliver())}>
      {label}
    </button>
  );
  const again = (isRepeat: boolean): Letter => outbox.put({ id, base: step.id, value: { ...card, isRepeat } }, !value);
  const correct = (): void => {
    onLeave?.();
    go({ card: { entry: card.entry }, round: { round: card.round }, match: { match: id } }[kind]);
  };
  return (
    <div class={refusal ? "unsaved is-refused" : "unsaved"}>
      {!isInCard && (
        <p class="subject" dir="auto">
          {letter.title}
        </p>
      )}
      <p class="reason" role={isInCard ? "alert" : undefined}>
        {reasonOf(letter, kind === "match", rival !== undefined)}
      </p>
      <div class="versions">
        {(rival || !isInCard) && <Lines heading={rival && "On this phone"} lines={letter.lines} />}
        {rival && <Lines heading="Already saved" lines={linesOf(outbox.view, rival.value)} />}
      </div>
      {refusal && (
        <div class="row">
          {canSend && code === "twice" && kind === "match" && choice("They met again that day", () => again(true))}
          {canSend &&
            (rival || code === "conflict") &&
            choice("Use this phone’s", () => outbox.overrule(letter, rival))}
          {canSend && code === "bad-mark" && !isInCard && choice("Correct it", correct)}
          {canSend &&
            !rival &&
            code !== "conflict" &&
            code !== "bad-mark" &&
            !(isClash && kind === "match") &&
            choice("Send again", () => again(card.isRepeat))}
          {rival
            ? choice("Keep the saved one", () => outbox.discard(letter))
            : choice("Discard", () => confirm(`Discard this for good?\n${letter.title}`) && outbox.discard(letter))}
        </div>
      )}
    </div>
  );
}
