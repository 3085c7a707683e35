import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board } from "../engine/protocol";
import { useModal } from "../ui/Dialog";
import { slidesOf } from "./slides";
import { SlideView } from "./SlideView";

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

  return (
    <dialog ref={useModal()} class="reveal" aria-label="The reveal" onClose={onClose} onKeyDown={onKeyDown}>
      <div ref={stage} class="stage">
        <SlideView title={board.title} slide={slides[at]} onClick={() => step(1)} />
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
