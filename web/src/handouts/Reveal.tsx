import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board } from "../engine/protocol";
import { MEDALS } from "../standings/BoardTable";
import { useModal } from "../ui/Dialog";
import "./reveal.css";
import { slidesOf } from "./slides";

/** A presenter's clicker sends Page Down and Page Up. */
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

export function Reveal({ board, onClose }: { board: Board; onClose: () => void }): JSX.Element {
  const slides = useMemo(() => slidesOf(board), [board]);
  const [at, setAt] = useState(0);
  const stage = useRef<HTMLDivElement>(null);
  const step = (by: number): void => setAt((now) => Math.min(Math.max(now + by, 0), slides.length - 1));
  const onKeyDown = (event: KeyboardEvent): void => {
    const isOnButton = event.target instanceof HTMLButtonElement;
    const by = event.key === " " && !isOnButton ? 1 : STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    // A key that is held down must not run through to the winner.
    if (!event.repeat) step(by);
  };
  // A phone may have no full screen, and the dialog fills the window without it.
  useEffect(() => void stage.current?.requestFullscreen?.().catch(() => undefined), []);

  const slide = slides[at];
  const count = slide?.winners.length ?? 0;
  return (
    <dialog ref={useModal()} class="reveal" aria-label="The reveal" onClose={onClose} onKeyDown={onKeyDown}>
      <div ref={stage} class="stage">
        <div class="slide" aria-live="polite" onClick={() => step(1)}>
          <p class="kind" dir="auto">
            {[slide?.prize && board.title, slide?.contest].filter(Boolean).join(" · ")}
          </p>
          <h2 dir="auto">{slide?.prize || board.title || "Results"}</h2>
          <ol style={{ "--size": count > 12 ? 0.4 : count > 4 ? 0.6 : 1 }} class={count > 4 ? "many" : ""}>
            {slide?.hasMore && (
              <li key="next" class="to-come" aria-label="Still to come">
                ?
              </li>
            )}
            {slide?.winners.map(({ name, rank, amount }, index) => (
              <li
                key={`${slide.contest} ${slide.prize} ${count - index}`}
                class={`${MEDALS[parseInt(rank.replace("=", ""))] ?? ""} ${rank === slide.winners[0]?.rank ? "latest" : ""}`}
              >
                {rank && <b class="badge">{rank}</b>} <bdi>{name}</bdi> <span class="amount">{amount}</span>
              </li>
            ))}
          </ol>
        </div>
        <div class="controls row">
          <button aria-disabled={at === 0} onClick={() => step(-1)}>
            Back
          </button>
          <button autofocus aria-disabled={at === slides.length - 1} onClick={() => step(1)}>
            Next
          </button>
          <button onClick={onClose}>End</button>
        </div>
      </div>
    </dialog>
  );
}
