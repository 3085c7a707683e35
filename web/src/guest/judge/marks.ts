// Telling cards apart, and putting them into words.
import type { Card, JudgeView } from "../../event/protocol";

export type SavedCard = JudgeView["cards"][number];

export function blankCard(judge: string, entry: string, round: string): Card {
  return { judge, entry, opponent: "", round, cells: {}, isAbstention: false, isRepeat: false };
}

/** Two cards with one subject are for the same thing, whatever their ids. */
export function subjectOf({ entry, opponent, round }: Card): string {
  return `${entry}/${opponent}/${round}`;
}

export function isComplete({ setup }: JudgeView, card: Card): boolean {
  return card.isAbstention || setup.fields.every(({ id, isRequired }) => !isRequired || card.cells[id]);
}

export function titleOf({ setup, entries }: JudgeView, card: Card): string {
  const [entry, opponent] = [card.entry, card.opponent].map((id) => entries.find((own) => own.id === id));
  const sides = (card.opponent ? [entry, opponent] : [entry]).map((side) => side?.name ?? "A withdrawn entry");
  const round = setup.rounds.find(({ id }) => id === card.round)?.name ?? (setup.kind === "match" && card.round);
  return [sides.join(" v "), entry?.contest, round].filter(Boolean).join(", ");
}

export function linesOf({ setup }: JudgeView, card: Card | null): string[] {
  if (!card) return ["Removed"];
  if (card.isAbstention) return ["Abstained"];
  return setup.fields.flatMap(({ id, label }) => (card.cells[id] ? [`${label}: ${card.cells[id]}`] : []));
}
