// What moves by itself on the board.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const GLIDE_MILLISECONDS = 900;
const PAGE_MILLISECONDS = 8000;

type Ref = { current: HTMLElement | null };

function isStill(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** When `rows` changes, each row in view glides from where it was. */
export function useGliding(body: Ref, rows: unknown): void {
  const tops = useRef(new Map<HTMLElement, number>());
  useLayoutEffect(() => {
    const before = tops.current;
    const elements = [...(body.current?.querySelectorAll("tr") ?? [])];
    const origin = body.current?.parentElement?.getBoundingClientRect().top ?? 0;
    const isInView = (top: number): boolean => Math.abs(origin + top) < innerHeight;
    tops.current = new Map(elements.map((row) => [row, row.offsetTop]));
    if (isStill()) return;
    for (const [row, top] of tops.current) {
      const was = before.get(row) ?? top;
      if (was !== top && (isInView(was) || isInView(top)))
        row.animate(
          { translate: [`0 ${was - top}px`, "0 0"] },
          { duration: GLIDE_MILLISECONDS, easing: "ease-in-out" },
        );
    }
  }, [rows]);
}

/** The first row that is not wholly in view comes to the top, under its headings. After the last comes the first. */
function turnPage(scroller: HTMLElement): void {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollTop + clientHeight >= scrollHeight - 2) return scroller.scrollTo({ top: 0 });
  const view = scroller.getBoundingClientRect();
  const next = [...scroller.querySelectorAll("tbody tr")].find(
    (row) => row.getBoundingClientRect().bottom > view.bottom,
  );
  const headings = [...(next?.closest("section")?.querySelectorAll<HTMLElement>("h2, thead") ?? [])];
  const covered = headings.reduce((sum, heading) => sum + heading.offsetHeight, 0);
  const distance = (next?.getBoundingClientRect().top ?? view.bottom) - view.top - covered;
  scroller.scrollBy({ top: Math.max(distance, clientHeight / 4), behavior: isStill() ? "instant" : "smooth" });
}

/** Turns the pages of the scroller, and says whether it has more than one. On a phone it grows, and so has one. */
export function usePaging(scroller: Ref, isPaused: boolean): boolean {
  const [hasPages, setHasPages] = useState(false);
  useEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => setHasPages(element.scrollHeight > element.clientHeight + 2));
    for (const part of [element, ...element.children]) observer.observe(part);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (!hasPages || isPaused) return;
    const timer = setInterval(() => scroller.current && turnPage(scroller.current), PAGE_MILLISECONDS);
    return () => clearInterval(timer);
  }, [hasPages, isPaused]);
  return hasPages;
}
