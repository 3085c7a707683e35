// The page of a judge or a scorekeeper.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { NoPage, useTitle } from "../Message";
import { Cards } from "./Cards";
import "./judge.css";
import { Matches } from "./Matches";
import { Rounds } from "./Rounds";
import { contact, session, startSession } from "./session";
import { Status, UnsavedList } from "./Status";

const PAGES = { card: Cards, round: Rounds, match: Matches };

export function JudgePage({ linkKey }: { linkKey: string }): JSX.Element {
  useEffect(() => startSession(linkKey), []);
  const outbox = session.value;
  useTitle(outbox && `${outbox.view.name} · ${outbox.view.setup.title}`);
  if (!outbox || contact.value === "ended")
    return (
      <NoPage contact={contact.value}>
        {outbox && outbox.unsaved.length > 0 && (
          <>
            <p>
              These marks are on this phone only. Open your new link in this browser to send them, or show them to the
              organiser.
            </p>
            <UnsavedList outbox={outbox} />
          </>
        )}
      </NoPage>
    );
  const { setup, name, isOpen, isSetAside } = outbox.view;
  const Page = PAGES[setup.kind];
  return (
    <main class="judge">
      <Status outbox={outbox} />
      <div class="judge-head">
        <h1 dir="auto">{setup.title}</h1>
        <bdi>{name}</bdi>
      </div>
      <div role="status">
        {!isOpen && <p class="notice">Judging has closed. Only the organiser can change a mark now.</p>}
        {isOpen && isSetAside && (
          <p class="notice">The organiser has set your marks aside, so you cannot send any more.</p>
        )}
      </div>
      <Page outbox={outbox} />
    </main>
  );
}
