// A table of any length. A long one has rows of one height, and draws only those that are in view.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./long-table.css";

const MOST_DRAWN_WHOLE = 200;
const ROW_REMS = 2.75;
const SPARE_ROWS = 6;

/** Browsers have a limit on height. Past this one, a pixel of scrolling moves the rows by more than a pixel. */
const MOST_PIXELS = 8_000_000;

interface Props {
  label: string;
  class: string;
  count: number;
  headings: ComponentChildren;
  /** Gives a <tr> with these attributes. */
  row: (index: number, attributes: { "aria-rowindex": number }) => JSX.Element;
  /** Hears which rows are drawn. */
  onView: (from: number, to: number) => void;
  /** Each new object brings its row into view. */
  wanted?: { index: number };
}

interface Viewport {
  top: number;
  height: number;
  rowHeight: number;
}

function measure(element: HTMLElement): Viewport {
  const rowHeight = Math.round(ROW_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize));
  return { top: element.scrollTop, height: element.clientHeight, rowHeight };
}

/** How many pixels of rows go by for each that is scrolled. The headings take the room of one row. */
function gearOf({ height, rowHeight }: Viewport, count: number): number {
  const whole = (count + 1) * rowHeight;
  return whole > MOST_PIXELS ? (whole - height) / (MOST_PIXELS - height) : 1;
}

function windowOf(viewport: Viewport, count: number): { from: number; to: number; above: number; below: number } {
  if (count <= MOST_DRAWN_WHOLE) return { from: 0, to: count, above: 0, below: 0 };
  const { top, height, rowHeight } = viewport;
  const passed = top * gearOf(viewport, count);
  const spare = Math.min(SPARE_ROWS, Math.floor(top / rowHeight));
  const from = Math.min(Math.max(0, Math.floor(passed / rowHeight) - spare), count - 1);
  const above = Math.max(0, top - (passed - from * rowHeight));
  const room = Math.min((count + 1) * rowHeight, MOST_PIXELS) - rowHeight - above;
  const to = Math.min(count, from + Math.ceil(height / rowHeight) + 2 * SPARE_ROWS, from + Math.ceil(room / rowHeight));
  return { from, to, above, below: Math.max(0, room - (to - from) * rowHeight) };
}

export function LongTable(props: Props): JSX.Element {
  const { count, wanted, onView } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>({ top: 0, height: 800, rowHeight: 44 });
  const isLong = count > MOST_DRAWN_WHOLE;
  const { from, to, above, below } = windowOf(viewport, count);
  const follow = (): void => {
    if (scroller.current && isLong) setViewport(measure(scroller.current));
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [isLong]);
  useEffect(() => onView(from, to), [from, to, onView]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!wanted || !element) return;
    const now = measure(element);
    if (isLong) element.scrollTop = ((wanted.index + 1) * now.rowHeight - now.height / 2) / gearOf(now, count);
    else element.querySelector(`[aria-rowindex="${wanted.index + 2}"]`)?.scrollIntoView({ block: "center" });
  }, [wanted]);

  const gap = (height: number): JSX.Element | null =>
    height > 0 ? <tr aria-hidden="true" style={{ height: `${height}px` }} /> : null;
  return (
    <div ref={scroller} class="long-table card" role="region" aria-label={props.label} tabIndex={0} onScroll={follow}>
      <table
        class={isLong ? `${props.class} is-long` : props.class}
        aria-rowcount={count + 1}
        style={{ "--row": `${viewport.rowHeight}px` }}
      >
        <thead>
          <tr aria-rowindex={1}>{props.headings}</tr>
        </thead>
        <tbody>{gap(above)}</tbody>
        <tbody>
          {Array.from({ length: to - from }, (_, i) => props.row(from + i, { "aria-rowindex": from + i + 2 }))}
        </tbody>
        <tbody>{gap(below)}</tbody>
      </table>
    </div>
  );
}
