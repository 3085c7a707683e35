import type { JSX } from "preact";
import type { EventState } from "../log";

export function Judges({ event }: { event: EventState }): JSX.Element {
  return <p>{event.id}</p>;
}
