import type { JSX } from "preact";
import { Asking } from "../actions";
import { linkOf, origins } from "../links";
import { CopyLink, OriginChoice } from "../lists/Link";
import { take } from "../live";
import type { EventState } from "../log";

export function BoardLink({ event }: { event: EventState }): JSX.Element {
  const link = linkOf(event.id);
  return (
    <section class="card">
      <h3>The board's link</h3>
      <p>
        Whoever has it sees the board, and nothing else.{" "}
        {origins.value.length > 0
          ? "Open it on the projector, or share it."
          : "For now it works on this computer alone."}
      </p>
      <input
        readOnly
        aria-label="The board's link"
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {origins.value.length > 1 && <OriginChoice />}
      <div class="row">
        <a class="link-button" href={link} target="_blank" rel="noreferrer">
          Open the board
        </a>
        <CopyLink id={event.id} name="the board" />
        <Asking
          label="Revoke"
          title="Revoke the board's link?"
          yes="Revoke it"
          run={() => take("Revoked the board's link", [event.change("link", event.id, {})])}
        >
          <p>Every screen that shows the board stops, and you get a new link to hand out. This cannot be undone.</p>
        </Asking>
      </div>
    </section>
  );
}
