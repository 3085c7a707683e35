// The organiser's side of a reveal. It shows no more than the room sees, since this screen may be the projector's too.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTask } from "../../engine/task";
import type { Slide } from "../../handouts/slides";
import { Action, Asking, Fault } from "../actions";
import { event as latest, take } from "../live";
import type { EventState } from "../log";
import { saved } from "../results/saved";
import { newestSlides, revealAgain, slidesIn, stepReveal } from "./reveal";
import { courseOf, placeAmong, type Revealing as Showing, untrueIn } from "./slides";

/** A presenter's clicker sends Page Down and Page Up. */
const STEPS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

function nameOf({ contest, prize }: Slide): string {
  return [contest, prize || "The podium"].filter(Boolean).join(" · ");
}

export function Revealing({ event, showing }: { event: EventState; showing: Showing }): JSX.Element {
  const stepping = useTask<unknown>();
  const next = useRef<HTMLButtonElement>(null);
  const { failure, isBusy } = stepping.state.value;
  const step = (by: 1 | -1): void => {
    if (!stepping.state.peek().isBusy) void stepping.start(() => stepReveal(latest.peek() ?? event, by));
  };
  useLayoutEffect(() => {
    const onKeyDown = (press: KeyboardEvent): void => {
      const by = STEPS[press.key];
      if (!by || press.defaultPrevented || press.altKey || (press.target as Element).closest("dialog, input")) return;
      press.preventDefault();
      // A key that is held down must not run through to the winner.
      if (!press.repeat) step(by);
    };
    // Among the tabs, the arrows go from tab to tab.
    if (!document.activeElement?.closest("[role=tablist]")) next.current?.focus();
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  const slides = slidesIn(saved.value);
  const at = placeAmong(slides, showing);
  const isLast = at >= 0 && at === slides.length - 1;
  const { before, shown } = courseOf(event);
  const showFinal = async (): Promise<void> => {
    await newestSlides();
    await take("Showed the final standings", [event.change("board", event.id, { shows: "live" })]);
  };
  // A board that was live before would now give the winners away, and so would feedback that waits for the reveal.
  const stop = (): Promise<void> =>
    take("Stopped the reveal", [
      event.change("board", event.id, before?.shows === "frozen" ? before : { shows: "nothing" }),
      ...event.holdingBackFeedback,
    ]);
  return (
    <section class="card is-wide" aria-labelledby="revealing">
      <h3 id="revealing">The reveal is on the board</h3>
      <div class="slide-shown" aria-live="polite">
        <small>{at >= 0 && `Slide ${at + 1} of ${slides.length}`}</small>
        <h4 dir="auto">{nameOf(showing.slide)}</h4>
        <ul>
          {showing.slide.hasMore && <li aria-label="Still to come">?</li>}
          {showing.slide.winners.map(({ name, rank }, index) => (
            <li key={index}>
              <span>{rank}</span> <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      </div>
      {slides.length > 0 &&
        untrueIn(shown, slides).map((slide) => (
          <div key={nameOf(slide)} class="console-fault row" role="alert">
            <span>
              A correction has changed what you announced for <bdi>{nameOf(slide)}</bdi>.
            </span>
            {nameOf(slide) === nameOf(showing.slide) ? (
              "The board has gone back to the start of it."
            ) : (
              <Action run={() => revealAgain(event, slide)}>Go back to it</Action>
            )}
          </div>
        ))}
      <div class="row">
        <button aria-disabled={isBusy || at === 0} onClick={() => step(-1)}>
          Back
        </button>
        <button ref={next} class={isLast ? "" : "primary"} aria-disabled={isBusy || isLast} onClick={() => step(1)}>
          Next
        </button>
        {isLast ? (
          <Action isPrimary run={showFinal}>
            Show the final standings
          </Action>
        ) : (
          <Asking label="Skip to the end" title="Show the final standings now?" yes="Show them" run={showFinal}>
            <p>The room will see every place and prize at once.</p>
          </Asking>
        )}
        <Action run={stop}>Stop the reveal</Action>
        <Fault failure={failure} />
      </div>
      <p class="hint">The left and right arrows work too, and so does a presenter's clicker.</p>
    </section>
  );
}
