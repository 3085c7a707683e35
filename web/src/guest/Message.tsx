// Screens that have only something to say.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Contact } from "./contact";

export function useTitle(title?: string): void {
  useEffect(() => void (document.title = title ?? "podium"), [title]);
}

export function Message({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <main class="message">
      <h1 dir="auto">{title}</h1>
      {children}
    </main>
  );
}

/** In place of a page that has not come yet, or never will. */
export function NoPage({ contact, children }: { contact: Contact; children?: ComponentChildren }): JSX.Element {
  if (contact === "ended")
    return (
      <Message title="This link does not work">
        <p role="alert">
          It may be incomplete, or the organiser may have replaced it. Ask the organiser for a new link.
        </p>
        {children}
      </Message>
    );
  return (
    <Message title={contact === "lost" ? "Cannot reach the event" : "Loading…"}>
      <p role="status">{contact === "lost" && "Check that you are on the event’s network. This page keeps trying."}</p>
    </Message>
  );
}
