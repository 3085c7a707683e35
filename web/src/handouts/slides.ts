// The order of a ceremony: in each contest from the last prize to the first, and in a prize from its last winner up.
import type { Board, Honour } from "../engine/protocol";

export interface Slide {
  contest: string;
  prize: string;
  /** Those who have been named so far, the best first. */
  winners: Honour["winners"];
  /** The prize has a winner still to be named. */
  hasMore: boolean;
}

/** The places of a podium are revealed as one prize. */
function prizesOf(honours: Honour[]): Honour[] {
  const [first] = honours;
  return first?.prize === "" ? [{ ...first, winners: honours.flatMap((honour) => honour.winners) }] : honours;
}

export function slidesOf(board: Board): Slide[] {
  return board.contests.flatMap(({ name }, number) =>
    prizesOf(board.honours.filter((honour) => honour.contest === number))
      .slice()
      .reverse()
      .flatMap(({ prize, winners }) => {
        const starts = winners.flatMap(({ rank }, at) => (rank === winners[at - 1]?.rank ? [] : [at]));
        return [winners.length, ...starts.reverse()].map((from) => ({
          contest: name,
          prize,
          winners: winners.slice(from),
          hasMore: from > 0,
        }));
      }),
  );
}
