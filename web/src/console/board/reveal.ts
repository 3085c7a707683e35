// The steps of a reveal. The board is given one slide at a time, and each is made from the marks as they are just then.
import { Refusal, refusalOf } from "../../engine/host";
import { type Slide, slidesOf } from "../../handouts/slides";
import { event as latest, take } from "../live";
import type { EventState } from "../log";
import { readSaved, type Saved } from "../results/saved";
import { openingOf, placeAmong } from "./slides";

export function slidesIn(reading?: Saved): Slide[] {
  return reading?.hasMarks && reading.board ? slidesOf(reading.board) : [];
}

async function show(event: EventState, slides: Slide[], number: number): Promise<void> {
  const slide = slides[number];
  if (slide) await take("", [event.change("board", event.id, { shows: "reveal", slide, number })]);
}

/** It is refused where there is nothing true to show. */
export async function newestSlides(): Promise<Slide[]> {
  const reading = await readSaved();
  if (!reading.hasMarks) throw refusalOf("no-marks", "there are no marks yet", "So there is nothing to reveal.");
  if (reading.stop)
    throw refusalOf("stopped", "the rules stop on these marks", "Put that right under Standings first.");
  const slides = slidesIn(reading);
  if (slides.length === 0) throw refusalOf("no-winner", "nobody wins anything", "Check the prizes under Standings.");
  return slides;
}

export async function beginReveal(event: EventState, contest?: string): Promise<void> {
  await newestSlides();
  // Judging closes in a step of its own, so that the slides have every mark that was taken. A live board would then
  // show the prizes, so it is frozen too.
  const closing = [event.change("judging", event.id, { isOpen: false })];
  if (event.showing.shows === "live")
    closing.push(event.change("board", event.id, { shows: "frozen", at: event.last }));
  if (event.isJudgingOpen) await take("Closed judging", closing);
  const slides = await newestSlides();
  const first = slides.findIndex((slide) => slide.contest === contest);
  await show(latest.peek() ?? event, slides, Math.max(0, first));
}

export async function stepReveal(event: EventState, by: 1 | -1): Promise<void> {
  const { showing } = event;
  if (showing.shows !== "reveal") return;
  const slides = await newestSlides();
  const at = placeAmong(slides, showing);
  await show(event, slides, at < 0 ? openingOf(slides, showing.slide) : at + by);
}

export async function revealAgain(event: EventState, slide: Slide): Promise<void> {
  const slides = await newestSlides();
  await show(event, slides, openingOf(slides, slide));
}

/** A slide that a correction has made untrue leaves the board at once. `reading` must be no older than `event`. */
export async function withdrawStaleSlide(event: EventState, reading: Saved): Promise<void> {
  const { showing } = event;
  const slides = slidesIn(reading);
  if (showing.shows !== "reveal" || showing.slide.winners.length === 0 || placeAmong(slides, showing) >= 0) return;
  const number = openingOf(slides, showing.slide);
  const slide = slides[number] ?? { ...showing.slide, winners: [], hasMore: true };
  await take("", [event.change("board", event.id, { shows: "reveal", slide, number })]).catch((error: unknown) => {
    // The reveal has moved on, and the step that moved it makes another reading due.
    if (!(error instanceof Refusal && error.failure.diagnostics[0]?.code === "conflict")) throw error;
  });
}
