// Where a reveal stands among the slides that the marks give now. A correction may have changed those since it began.
import type { Showing } from "../../event/protocol";
import type { Slide } from "../../handouts/slides";
import type { EventState } from "../log";

export type Revealing = Extract<Showing, { shows: "reveal" }>;

function prizeOf({ contest, prize }: Slide): string {
  return JSON.stringify([contest, prize]);
}

function keyOf(slide: Slide): string {
  const winners = slide.winners.map(({ name, rank, amount }) => [name, rank, amount]);
  return prizeOf(slide) + JSON.stringify([slide.hasMore, winners]);
}

/** -1 where the slide is no longer true. */
export function placeAmong(slides: Slide[], { slide, number }: Revealing): number {
  const keys = slides.map(keyOf);
  return keys[number] === keyOf(slide) ? number : keys.indexOf(keyOf(slide));
}

/** The slide that opens this one's prize, and names nobody. If the prize has gone, it is the first of all. */
export function openingOf(slides: Slide[], slide: Slide): number {
  return Math.max(
    0,
    slides.findIndex((other) => prizeOf(other) === prizeOf(slide)),
  );
}

/** All that the board has been told to show, in order. */
export function showingsOf(event: EventState): Showing[] {
  return event.steps.flatMap(({ changes }) =>
    changes.flatMap((change) => (change.kind === "board" && change.value ? [change.value] : [])),
  );
}

/** What the board showed before the reveal that is under way, and then each slide of it. */
export function courseOf(event: EventState): { before?: Showing; shown: Revealing[] } {
  const all = showingsOf(event);
  const start = all.findLastIndex(({ shows }) => shows !== "reveal");
  return { before: all[start], shown: all.slice(start + 1) as Revealing[] };
}

/** The contests of the reveals that were taken to the final standings. */
export function revealedContests(event: EventState): Set<string> {
  const revealed = new Set<string>();
  let underWay: string[] = [];
  for (const showing of showingsOf(event)) {
    if (showing.shows === "live") for (const contest of underWay) revealed.add(contest);
    underWay = showing.shows === "reveal" ? [...underWay, showing.slide.contest] : [];
  }
  return revealed;
}

/** For each prize that the room has been told wrongly, the last slide that named a winner of it. */
export function untrueIn(shown: Revealing[], slides: Slide[]): Slide[] {
  const last = new Map(shown.filter(({ slide }) => slide.winners.length > 0).map((own) => [prizeOf(own.slide), own]));
  return [...last.values()].filter((own) => placeAmong(slides, own) < 0).map(({ slide }) => slide);
}
