// What the organiser must know, whichever tab is in view.
import type { JSX } from "preact";
import type { Failure } from "../engine/protocol";
import { sentence } from "../ui/words";
import { contactFault } from "./live";
import type { EventState } from "./log";
import { hasDraft } from "./results/draft";
import { feedFault } from "./results/feed";
import { saved } from "./results/saved";
import { hasSetupEdits } from "./setup/editing";
import { chosenTab, showTab, type TabId } from "./view";

const LOST: Record<string, [string, string]> = {
  "server-gone": [
    "podium's server does not answer.",
    "What you see may be out of date, and nothing can be saved. Check that it is running; this page keeps trying.",
  ],
  "bad-link": ["This link does not work.", "Open the link that podium printed when the server last started."],
  "not-found": ["This event is not on the server.", "It may have been deleted."],
};

export function Contact({ failure }: { failure?: Failure }): JSX.Element | null {
  const first = failure?.diagnostics[0];
  if (!first) return null;
  const [what, advice] = LOST[first.code] ?? [sentence(first.message), sentence(first.advice)];
  return (
    <p class="banner is-grave" role="alert">
      <b>{what}</b> {advice}
    </p>
  );
}

function WayTo({ tab, label }: { tab: TabId; label: string }): JSX.Element | null {
  return chosenTab.value === tab ? null : (
    <button class="quiet" onClick={() => showTab(tab)}>
      {label}
    </button>
  );
}

export function Banners({ event }: { event: EventState }): JSX.Element {
  const stop = saved.value?.stop?.diagnostics[0];
  return (
    <>
      <Contact failure={contactFault.value ?? feedFault.value} />
      {stop && (
        <p class="banner is-grave" role="alert">
          <b>The saved rules give no standings:</b> {stop.message}.{" "}
          {event.showing.shows === "live"
            ? "The board is holding its last good result."
            : "Until that is put right, the board can show only its last good result."}{" "}
          <WayTo tab="results" label="Put it right" />
        </p>
      )}
      {hasDraft.value && chosenTab.value !== "results" && (
        <p class="banner">
          Your changes to the rules are a draft, and are not in use. <WayTo tab="results" label="See the draft" />
        </p>
      )}
      {hasSetupEdits.value && chosenTab.value !== "setup" && (
        <p class="banner">
          Your changes to the set-up are not saved. <WayTo tab="setup" label="See the changes" />
        </p>
      )}
    </>
  );
}
