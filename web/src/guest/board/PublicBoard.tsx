// The board, for a projector and for phones.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardView } from "../../event/protocol";
import { SlideView } from "../../handouts/SlideView";
import { counted } from "../../ui/words";
import type { Contact } from "../contact";
import { NoPage, useTitle } from "../Message";
import { Contest } from "./Contest";
import { followBoard } from "./follow";
import { usePaging } from "./motion";
import "./public-board.css";

type Ranking = Extract<BoardView, { shows: "live" | "frozen" }>;

function stateOf({ shows, isJudgingOpen, isBehind, awaited, result }: Ranking): [string, string] {
  if (shows === "frozen") return ["Frozen", "Later marks are not shown here."];
  if (!isJudgingOpen && !isBehind && result && awaited.cards + awaited.entries === 0) return ["Final", ""];
  const reasons = [
    isJudgingOpen ? "Judging is still open." : "Judging has closed.",
    awaited.cards > 0 &&
      `${counted(awaited.cards, "mark is", "marks are")} ${isJudgingOpen ? "still to come" : "missing"}.`,
    awaited.entries > 0 && `${counted(awaited.entries, "entry has", "entries have")} no marks yet.`,
    isBehind && result && "The latest marks are not counted here yet.",
  ];
  return ["Provisional", reasons.filter(Boolean).join(" ")];
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => undefined);
}

function Foot({ contact, children }: { contact: Contact; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="board-foot row">
      <p role="status">{contact === "lost" && <b>Contact lost. This may be out of date. Trying again…</b>}</p>
      {children}
      {document.fullscreenEnabled && (
        <button class="quiet full-screen" onClick={toggleFullScreen}>
          Full screen
        </button>
      )}
    </div>
  );
}

function Standings({ view, contact }: { view: Ranking; contact: Contact }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [isPaused, setPaused] = useState(false);
  const hasPages = usePaging(scroller, isPaused);
  const [state, reason] = stateOf(view);
  const { result } = view;
  const hasPrizes = view.shows === "live" && !view.isJudgingOpen && !view.isBehind;
  const unshown = result ? result.board.rowCount - result.rows.length : 0;
  return (
    <main class="public-board">
      <div class="board-head">
        <h1 dir="auto">{view.title}</h1>
        <p>
          <b class={`state is-${state.toLowerCase()}`} role="status">
            {state}
          </b>{" "}
          {reason}
        </p>
      </div>
      <div ref={scroller} class="board-pages" role="region" aria-label="Results" tabIndex={0}>
        <div>
          {result?.board.contests.map(
            (contest, number) =>
              contest.firstRow < result.rows.length && (
                <Contest key={contest.name} {...{ result, contest, number, hasPrizes }} />
              ),
          )}
          {!result?.rows.length && <p class="no-result">There are no standings yet.</p>}
          {unshown > 0 && (
            <p class="aside">The board has no room for {counted(unshown, "more entry", "more entries")}.</p>
          )}
        </div>
      </div>
      <Foot contact={contact}>
        {hasPages && (
          <button class="quiet" onClick={() => setPaused(!isPaused)}>
            {isPaused ? "Resume scrolling" : "Pause scrolling"}
          </button>
        )}
      </Foot>
    </main>
  );
}

export function PublicBoard({ linkKey }: { linkKey: string }): JSX.Element {
  const [view, setView] = useState<BoardView>();
  const [contact, setContact] = useState<Contact>("good");
  useTitle(view?.title);
  useEffect(() => followBoard(linkKey, setView, setContact), []);

  if (!view || contact === "ended") return <NoPage contact={contact} />;
  if (view.shows === "reveal")
    return (
      <main class="reveal">
        <h1 class="unseen">{view.title}</h1>
        <div class="stage">
          <SlideView title={view.title} slide={view.slide} />
          <Foot contact={contact} />
        </div>
      </main>
    );
  if (view.shows === "nothing")
    return (
      <main class="public-board is-waiting">
        <div>
          <h1 dir="auto">{view.title}</h1>
          <p>The results will appear here.</p>
        </div>
        <Foot contact={contact} />
      </main>
    );
  return <Standings view={view} contact={contact} />;
}
