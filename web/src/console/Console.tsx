// The organiser's page for one event.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Logo } from "../app/TopBar";
import { connect } from "../engine/engine";
import type { Host } from "../engine/host";
import { pageAddress } from "../engine/server-host";
import { TabPanel, Tabs } from "../ui/Tabs";
import { Banners, Contact } from "./Banners";
import { Board } from "./board/Board";
import "./console.css";
import { Entries } from "./entries/Entries";
import { History } from "./history/History";
import { Judges } from "./judges/Judges";
import { findOrigins } from "./links";
import { contactFault, event, openEvent } from "./live";
import type { EventState } from "./log";
import { Marks } from "./marks/Marks";
import { Overview } from "./Overview";
import { feedWorkbench } from "./results/feed";
import { Results } from "./results/Results";
import { Setup } from "./setup/Setup";
import { chosenTab, showTab, type TabId, TABS } from "./view";

const CONTENTS: Record<TabId, (props: { event: EventState }) => JSX.Element> = {
  overview: Overview,
  setup: Setup,
  entries: Entries,
  judges: Judges,
  marks: Marks,
  results: Results,
  board: Board,
  history: History,
};

const SHOWS = { nothing: "hidden", live: "live", frozen: "frozen", reveal: "revealing" };

export function startConsole(host: Host, id: string): void {
  connect(host);
  openEvent(id);
  feedWorkbench();
  // A server that comes back may have been started so that phones can reach it. If this fails, so does the log.
  contactFault.subscribe((fault) => fault ?? void findOrigins().catch(() => undefined));
}

function Open({ event }: { event: EventState }): JSX.Element {
  const tab = chosenTab.value;
  const Content = CONTENTS[tab];
  useEffect(() => document.getElementById(`tab-${tab}`)?.scrollIntoView({ block: "nearest", inline: "center" }), [tab]);
  return (
    <>
      <Tabs label="The event" tabs={[...TABS]} chosen={tab} onChoose={showTab} />
      <Banners event={event} />
      <TabPanel id={tab} key={tab}>
        <h2 class="unseen">{TABS.find(({ id }) => id === tab)?.label}</h2>
        <Content event={event} />
      </TabPanel>
    </>
  );
}

export function Console(): JSX.Element {
  const state = event.value;
  const title = state?.setup.title ?? "podium";
  useEffect(() => void (document.title = title), [title]);
  return (
    <div class="app working console">
      <header class="top">
        <h1>
          <Logo />
          <bdi>{title}</bdi>
        </h1>
        {state && (
          <p class="console-state">
            Judging {state.isJudgingOpen ? "open" : "closed"} · Board {SHOWS[state.showing.shows]}
          </p>
        )}
        <a href={pageAddress("events")}>Events</a>
      </header>
      <main>
        {state ? <Open event={state} /> : <Contact failure={contactFault.value} />}
        {!state && !contactFault.value && <p class="empty">Opening the event…</p>}
      </main>
    </div>
  );
}
