// One slide of a reveal. It belongs in a .stage, in a .reveal.
import type { JSX } from "preact";
import { MEDALS } from "../standings/medals";
import "./reveal.css";
import type { Slide } from "./slides";

interface Props {
  title: string;
  slide?: Slide;
  onClick?: () => void;
}

export function SlideView({ title, slide, onClick }: Props): JSX.Element {
  const count = slide?.winners.length ?? 0;
  return (
    <div class="slide" aria-live="polite" onClick={onClick}>
      <p class="kind" dir="auto">
        {[slide?.prize && title, slide?.contest].filter(Boolean).join(" · ")}
      </p>
      <h2 dir="auto">{slide?.prize || title || "Results"}</h2>
      <ol style={{ "--size": count > 12 ? 0.4 : count > 4 ? 0.6 : 1 }} class={count > 4 ? "many" : ""}>
        {slide?.hasMore && (
          <li key="next" class="to-come" aria-label="Still to come">
            ?
          </li>
        )}
        {slide?.winners.map(({ name, rank, amount }, index) => (
          <li
            key={`${slide.contest} ${slide.prize} ${count - index}`}
            class={`${MEDALS[parseInt(rank.replace("=", ""))] ?? ""} ${rank === slide.winners[0]?.rank ? "latest" : ""}`}
          >
            {rank && <b class="badge">{rank}</b>} <bdi>{name}</bdi> <span class="amount">{amount}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
