import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { TabPanel, Tabs } from "../ui/Tabs";
import { Entries } from "./entries/Entries";
import { Judges } from "./judges/Judges";
import { findOrigins } from "./links";
import { event } from "./live";
import { Marks } from "./marks/Marks";
import { chosenTab, showTab, TABS } from "./view";

export function Console(): JSX.Element {
  useEffect(() => void findOrigins(), []);
  const [state, tab] = [event.value, chosenTab.value];
  if (!state) return <p class="empty">Opening the event…</p>;
  return (
    <div class="app working console">
      <header class="top">
        <h1>{state.setup.title}</h1>
      </header>
      <main>
        <Tabs label="The event" tabs={[...TABS]} chosen={tab} onChoose={showTab} />
        <TabPanel id={tab} key={tab}>
          <h2 class="unseen">{TABS.find(({ id }) => id === tab)?.label}</h2>
          {tab === "entries" && <Entries event={state} />}
          {tab === "judges" && <Judges event={state} />}
          {tab === "marks" && <Marks event={state} />}
        </TabPanel>
      </main>
    </div>
  );
}
