import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Action, Asking } from "../actions";
import { linkOf } from "../links";
import { take } from "../live";
import type { EventState } from "../log";

export function BoardLink({ event }: { event: EventState }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const link = linkOf(event.id);
  // A page on plain HTTP has no navigator.clipboard.
  const copy = (): Promise<string> => {
    field.current?.select();
    return Promise.resolve(document.execCommand("copy") ? "It is copied." : "It is selected, for you to copy.");
  };
  return (
    <section class="card">
      <h3>The board's link</h3>
      <p>Open it on the projector, or share it. Whoever has it sees the board, and nothing else.</p>
      <input ref={field} readOnly aria-label="The board's link" value={link} />
      <div class="row">
        <a class="link-button" href={link} target="_blank" rel="noreferrer">
          Open the board
        </a>
        <Action key={link} run={copy}>
          Copy
        </Action>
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
