// An entrant's feedback, once the organiser has released it.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sendJson } from "../engine/http";
import type { FeedbackView } from "../event/protocol";
import { type Contact, poll } from "./contact";
import { Message, NoPage, useTitle } from "./Message";

const POLL_MILLISECONDS = 30_000;

/** The frame is as tall as its page, so that a phone has one thing to scroll. */
function fit(frame: HTMLIFrameElement): void {
  const page = frame.contentDocument?.documentElement;
  if (page) new ResizeObserver(() => (frame.style.height = `${page.offsetHeight + 1}px`)).observe(page);
}

/** The sandbox runs no script. It lets this page measure the frame, and print it. */
function Page({ title, html }: { title: string; html: string }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  return (
    <div>
      <button onClick={() => frame.current?.contentWindow?.print()}>Print</button>
      <iframe
        ref={frame}
        title={title}
        sandbox="allow-same-origin allow-modals"
        srcdoc={html}
        onLoad={(event) => fit(event.currentTarget)}
      />
    </div>
  );
}

export function Feedback({ linkKey }: { linkKey: string }): JSX.Element {
  const [view, setView] = useState<FeedbackView>();
  const [contact, setContact] = useState<Contact>("good");
  useTitle(view && `${view.name} · ${view.title}`);
  useEffect(() => {
    const ask = async (): Promise<boolean> => {
      const latest = await sendJson<FeedbackView>(linkKey, "GET", "feedback");
      setView(latest);
      return latest.pages.length === 0;
    };
    void poll(ask, POLL_MILLISECONDS, setContact);
  }, []);

  if (!view || contact === "ended") return <NoPage contact={contact} />;
  const { title, name, pages, isReleased } = view;
  if (pages.length === 0)
    return (
      <Message title={title}>
        <p>
          {isReleased ? "There is no feedback for " : "The feedback for "}
          <bdi>{name}</bdi>
          {isReleased ? ". Ask the organiser if you expected some." : " is not ready yet. It will appear here."}
        </p>
        <p role="status">{contact === "lost" && "Cannot reach the event just now. This page keeps trying."}</p>
      </Message>
    );
  return (
    <main class="feedback">
      <h1 class="unseen">Feedback</h1>
      {pages.map((html, at) => (
        <Page key={at} html={html} title={`Feedback for ${name}${pages.length > 1 ? `, part ${at + 1}` : ""}`} />
      ))}
    </main>
  );
}
