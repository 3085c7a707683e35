import type { JSX } from "preact";
import type { Board } from "../engine/protocol";
import { andMore } from "../ui/words";
import "./prizes.css";

const MOST_NAMED = 3;

export function Prizes({ board, contest }: { board: Board; contest: number }): JSX.Element | null {
  const prizes = board.honours.filter((honour) => honour.contest === contest && honour.prize !== "");
  if (prizes.length === 0) return null;
  return (
    <ul class="prize-strip" aria-label="Prizes" tabIndex={0}>
      {prizes.map(({ prize, winners }, index) => (
        <li key={index} class="card">
          <small dir="auto">{prize}</small>
          <b>
            {winners.slice(0, MOST_NAMED).map((winner, at) => (
              <>
                {at > 0 && ", "}
                <bdi>{winner.name}</bdi>
              </>
            ))}
            {andMore(winners.length, MOST_NAMED)}
          </b>
        </li>
      ))}
    </ul>
  );
}
