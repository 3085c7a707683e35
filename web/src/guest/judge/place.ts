// Where the judge is in the page. The browser's history holds it, so Back and a reload work, and the address stays.
import { signal } from "@preact/signals";

export interface Place {
  /** The id of the entry that is being marked. */
  entry?: string;
  /** The id of the card of the match that is being corrected. */
  match?: string;
  round?: string;
}

export const place = signal((history.state ?? {}) as Place);
addEventListener("popstate", () => (place.value = (history.state ?? {}) as Place));

/** Back leads from any card to the list, however many cards came between. */
export function go(to: Place): void {
  const isCard = ({ entry, match }: Place): boolean => (entry ?? match) !== undefined;
  history[isCard(to) && !isCard(place.peek()) ? "pushState" : "replaceState"](to, "");
  place.value = to;
  scrollTo(0, 0);
}
