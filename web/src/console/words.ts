// Words that several tabs of the console share.
import type { Awaited, Setup } from "../event/protocol";
import { counted } from "../ui/words";

/** What one row of the sheet is called. */
export const CARD_WORDS: Record<Setup["kind"], string> = { card: "card", round: "score", match: "result" };

/** "3 cards are still to come", and so on; nothing where all is in. */
export function missingIn({ cards, entries }: Awaited, { kind }: Setup): string[] {
  const card = CARD_WORDS[kind];
  return [
    cards > 0 && `${counted(cards, `${card} is`, `${card}s are`)} missing`,
    entries > 0 && `${counted(entries, "entry has", "entries have")} no ${kind === "card" ? "mark" : card}s`,
  ].filter((words) => words !== false);
}

const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function moment(time: number): string {
  return MOMENT.format(time);
}
