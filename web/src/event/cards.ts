// What the organiser's and the judges' pages both ask about a card.
import type { Card } from "./protocol";

const PARTS = ["judge", "entry", "opponent", "round", "isAbstention"] as const;

/** Whether they say the same. Null stands for a card that has been removed. */
export function isSameCard(one: Card | null, other: Card | null): boolean {
  if (!one || !other) return one === other;
  return (
    PARTS.every((part) => one[part] === other[part]) &&
    Object.keys({ ...one.cells, ...other.cells }).every((id) => (one.cells[id] ?? "") === (other.cells[id] ?? ""))
  );
}

/** As a match's date is written, by this device's clock. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
