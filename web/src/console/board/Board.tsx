// The controls of the day.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Showing } from "../../event/protocol";
import { sentence } from "../../ui/words";
import { Action, Asking } from "../actions";
import { saveBackup, saveExport } from "../downloads";
import { Choice } from "../lists/parts";
import { take } from "../live";
import type { EventState } from "../log";
import { hasDraft } from "../results/draft";
import { saved } from "../results/saved";
import { missingIn, moment } from "../words";
import { BoardLink } from "./BoardLink";
import { beginReveal, slidesIn } from "./reveal";
import { Revealing } from "./Revealing";
import { revealedContests } from "./slides";

interface Props {
  event: EventState;
}

function missing(event: EventState): string {
  const exported = saved.value?.exported;
  if (!exported) return "podium is counting the marks.";
  return sentence(missingIn(exported.awaited, event.setup).join(", and ") || "nothing is missing");
}

function Judging({ event }: Props): JSX.Element {
  const { isJudgingOpen } = event;
  const set = (isOpen: boolean): Promise<void> =>
    take(isOpen ? "Opened judging" : "Closed judging", [
      event.change("judging", event.id, { isOpen }),
      // What was released was an earlier result, such as last week's.
      ...(isOpen ? event.holdingBackFeedback : []),
    ]);
  return (
    <section class="card">
      <h3>Judging is {isJudgingOpen ? "open" : "closed"}</h3>
      <p>
        {isJudgingOpen ? "Judges can send marks, and change their own." : "Only you can change a mark now."}{" "}
        {missing(event)}
      </p>
      <div class="row">
        {isJudgingOpen ? (
          <Asking label="Close judging" title="Close judging?" yes="Close it" run={() => set(false)}>
            <p>
              <b>{missing(event)}</b> Once it is closed, judges cannot send marks, even those that a phone is still
              holding. You can still type marks in, or open judging again.
            </p>
            {event.showing.shows === "live" && (
              <p>The board is live, and will show the prizes at once. To keep them for a reveal, freeze it first.</p>
            )}
          </Asking>
        ) : (
          <Action run={() => set(true)}>Open judging again</Action>
        )}
      </div>
    </section>
  );
}

const SHOWINGS = {
  live: { label: "Show it live", note: "Made the board live", effect: "and every change from now on" },
  frozen: { label: "Freeze it", note: "Froze the board", effect: "and they will then stay as they are" },
};

function Showings({ event }: Props): JSX.Element {
  const { showing } = event;
  const set = (note: string, next: Showing): Promise<void> => take(note, [event.change("board", event.id, next)]);
  const choice = (shows: "live" | "frozen"): JSX.Element => {
    const { label, note, effect } = SHOWINGS[shows];
    const run = (): Promise<void> => set(note, shows === "live" ? { shows } : { shows, at: event.last });
    const isSecret = showing.shows !== "live" && event.all("card").length > 0;
    return isSecret ? (
      <Asking label={label} title="Show the standings to the room?" yes="Show them" run={run}>
        <p>Everyone with the board's link will see the standings as they are now, {effect}.</p>
      </Asking>
    ) : (
      <Action run={run}>{label}</Action>
    );
  };
  const frozenAt = showing.shows === "frozen" && event.steps.findLast(({ number }) => number <= showing.at)?.time;
  return (
    <section class="card">
      <h3>The board {showing.shows === "nothing" ? "shows nothing" : `is ${showing.shows}`}</h3>
      <p>
        {showing.shows === "nothing" && "The room sees only the event's title."}
        {showing.shows === "live" && "The room sees the standings move. Freeze them to keep the ending a secret."}
        {frozenAt && `The room sees the standings as they were on ${moment(frozenAt)}. Marks still come in.`}
      </p>
      <div class="row">
        {showing.shows !== "live" && choice("live")}
        {showing.shows !== "frozen" && choice("frozen")}
        {showing.shows !== "nothing" && <Action run={() => set("Hid the board", { shows: "nothing" })}>Hide it</Action>}
      </div>
    </section>
  );
}

function Reveal({ event }: Props): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const contests = [...new Set(slidesIn(saved.value).map(({ contest }) => contest))];
  const revealed = revealedContests(event);
  const first = chosen ?? contests.find((contest) => !revealed.has(contest)) ?? contests[0];
  return (
    <section class="card">
      <h3>The reveal</h3>
      <p>Announce the winners on the board one at a time, from the last prize to the first.</p>
      <div class="row">
        <Asking
          label="Begin the reveal"
          title="Begin the reveal?"
          yes={event.isJudgingOpen ? "Close judging and begin" : "Begin"}
          run={() => beginReveal(event, first)}
        >
          <p>
            {event.isJudgingOpen && <b>Judging is still open, and will close first. </b>}
            {missing(event)} The board names nobody until you choose Next.
          </p>
          {contests.length > 1 && (
            <Choice
              isLabelSeen
              label="Begin with"
              options={contests.map((contest) => [contest, contest])}
              value={first ?? ""}
              onChange={setChosen}
            />
          )}
          {hasDraft.value && <p class="console-fault">It goes by the saved rules, and not by your draft.</p>}
        </Asking>
      </div>
    </section>
  );
}

function Feedback({ event }: Props): JSX.Element {
  const isReleased = event.get("feedback")?.isReleased ?? false;
  const awaited = [
    event.isJudgingOpen && "judging is closed",
    event.showing.shows === "frozen" && "the board is no longer frozen",
    event.showing.shows === "reveal" && "the reveal is over",
  ].filter(Boolean);
  const when = awaited.length > 0 ? `once ${awaited.join(" and ")}` : "now";
  const set = (): Promise<void> =>
    take(isReleased ? "Held the feedback back" : "Released the feedback", [
      event.change("feedback", event.id, { isReleased: !isReleased }),
    ]);
  return (
    <section class="card">
      <h3>Feedback is {isReleased ? "released" : "held back"}</h3>
      <p>
        {isReleased ? `Entrants can read theirs ${when}.` : "Each entrant can be shown their own marks and remarks."}{" "}
        Their links are under Entries.
      </p>
      <div class="row">
        {isReleased ? (
          <Action run={set}>Hold it back</Action>
        ) : (
          <Asking label="Release feedback" title="Release the feedback?" yes="Release it" run={set}>
            <p>Entrants can read theirs {when}. It tells each of them their place, even while the board is hidden.</p>
          </Asking>
        )}
      </div>
    </section>
  );
}

export function Board({ event }: Props): JSX.Element {
  const { showing } = event;
  const isRevealing = showing.shows === "reveal";
  return (
    <div class="console-page board-controls">
      {isRevealing && <Revealing event={event} showing={showing} />}
      {!isRevealing && <Showings event={event} />}
      <BoardLink event={event} />
      <Judging event={event} />
      {!isRevealing && <Reveal event={event} />}
      <Feedback event={event} />
      <section class="card">
        <h3>For your records</h3>
        <p>The export has the marks, the entries and the rules. The backup has every event, with its links.</p>
        <div class="row">
          <Action run={() => saveExport(event.setup.title)}>Export this event</Action>
          <Action run={saveBackup}>Download a backup</Action>
        </div>
      </section>
    </div>
  );
}
