// The list of events, and the way to start one.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Logo } from "../app/TopBar";
import { randomId } from "../engine/host";
import { sendJson } from "../engine/http";
import { key, pageAddress } from "../engine/server-host";
import { useTask } from "../engine/task";
import type { EventList } from "../event/protocol";
import { Dialog } from "../ui/Dialog";
import { Action, Asking, Fault } from "./actions";
import "./console.css";
import { saveBackup } from "./downloads";
import { listEvents, sendStep } from "./live";
import { tidyName } from "./names";
import { firstStep, type Template, TEMPLATES } from "./templates";
import { moment } from "./words";

function StartDialog({ template, onClose }: { template: Template; onClose: () => void }): JSX.Element {
  const [title, setTitle] = useState("");
  const starting = useTask<undefined>();
  const { failure, isBusy } = starting.state.value;
  const start = (submission: Event): void => {
    submission.preventDefault();
    if (isBusy) return;
    void starting.start(async () => {
      const id = randomId();
      await sendStep(id, firstStep(template, id, tidyName(title) || template.name));
      location.assign(pageAddress(`event=${id}`));
      onClose();
    });
  };
  return (
    <Dialog title={`New event: ${template.name}`} onClose={onClose}>
      <form class="console-form" onSubmit={start}>
        <label>
          Title
          <input
            autofocus
            dir="auto"
            maxLength={200}
            placeholder={template.name}
            onInput={(input) => setTitle(input.currentTarget.value)}
          />
        </label>
        <p class="hint">You can change the title, the form and the rules at any time.</p>
        <div class="row">
          <button class="primary" aria-disabled={isBusy}>
            Start the event
          </button>
          <Fault failure={failure} />
        </div>
      </form>
    </Dialog>
  );
}

function Listed({ events, onChange }: Pick<EventList, "events"> & { onChange: () => Promise<void> }): JSX.Element {
  if (events.length === 0) return <p class="hint">There are none yet. Start your first one below.</p>;
  return (
    <ul class="event-list card">
      {events.map(({ id, title, time }) => (
        <li key={id} class="row">
          <a href={pageAddress(`event=${id}`)} dir="auto">
            {title}
          </a>
          <span class="hint">Changed {moment(time)}</span>
          <Asking
            label={
              <>
                Delete<span class="unseen"> {title}</span>
              </>
            }
            title={`Delete ${title}?`}
            yes="Delete it for good"
            run={() => sendJson(key, "DELETE", `events/${id}`).then(onChange)}
          >
            <p>
              Its entries, its marks and its history go for good, and its links stop working.{" "}
              <b>This cannot be undone.</b> If you may need it again, download a backup first.
            </p>
          </Asking>
        </li>
      ))}
    </ul>
  );
}

export function Events(): JSX.Element {
  const listing = useTask<EventList>();
  const [template, setTemplate] = useState<Template>();
  const list = (): Promise<void> => listing.start(listEvents);
  useEffect(() => void list(), []);
  const { value, failure } = listing.state.value;
  return (
    <div class="app">
      <header class="top">
        <h1>
          <Logo />
          <span>podium</span>
        </h1>
        <a href={pageAddress("")}>Rank a sheet</a>
      </header>
      <main class="console-page">
        <h2>Your events</h2>
        {failure && (
          <div class="row">
            <Fault failure={failure} />
            <button onClick={() => void list()}>Try again</button>
          </div>
        )}
        {!value && !failure && <p class="hint">Looking for events…</p>}
        {value && (
          <>
            <Listed events={value.events} onChange={list} />
            <h2>Start an event</h2>
            <div class="templates">
              {TEMPLATES.map((own) => (
                <button key={own.name} onClick={() => setTemplate(own)}>
                  {own.name} <span class="hint">{own.summary}</span>
                </button>
              ))}
            </div>
            <h2>Backup</h2>
            <p>
              One file with every event and its links, so keep it to yourself. To use it on any machine, start{" "}
              <code>podium serve --data FILE</code>.
            </p>
            <div class="row">
              <Action run={saveBackup}>Download a backup</Action>
            </div>
          </>
        )}
      </main>
      {template && <StartDialog template={template} onClose={() => setTemplate(undefined)} />}
    </div>
  );
}
