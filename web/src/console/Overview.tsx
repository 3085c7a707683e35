// The day in order, with what is done and what comes next.
import type { JSX } from "preact";
import { counted, sentence } from "../ui/words";
import { showingsOf } from "./board/slides";
import { origins } from "./links";
import type { EventState } from "./log";
import { saved } from "./results/saved";
import { showTab, type TabId, TABS } from "./view";
import { CARD_WORDS, missingIn } from "./words";

interface Stage {
  title: string;
  text: string;
  tab: TabId;
  isDone: boolean;
  /** It can be left out, so it is no longer next once a later one is done. */
  isOptional?: boolean;
}

function stagesOf(event: EventState): Stage[] {
  const { setup, isJudgingOpen, steps } = event;
  const entries = event.all("entry").filter(({ value }) => !value.isWithdrawn).length;
  const [judges, cards] = [event.all("judge"), event.all("card").length];
  const who = setup.kind === "card" ? "judge" : "scorekeeper";
  const missing = saved.value ? missingIn(saved.value.exported.awaited, setup) : [];
  const boards = showingsOf(event);
  const assigning: Stage = {
    ...{ title: "Choose who marks what", tab: "judges", isOptional: true },
    text: "Unless you share the entries out, every judge marks them all.",
    isDone: judges.some(({ value }) => value.entries !== null),
  };
  return [
    {
      ...{ title: "Add the entries", tab: "entries", isDone: entries > 0 },
      text: entries > 0 ? `${counted(entries, "entry", "entries")} so far.` : "Paste a list, or type them in.",
    },
    {
      ...{ title: `Add the ${who}s`, tab: "judges", isDone: judges.length > 0, isOptional: who !== "judge" },
      text: judges.length > 0 ? `${counted(judges.length, who)} so far.` : "Each gets a link, and needs no account.",
    },
    ...(setup.kind === "card" ? [assigning] : []),
    {
      ...{ title: `Print the ${who}s' cards`, tab: "judges", isOptional: true },
      text: "Each has a code that opens the form on a phone. You can send the links instead.",
      isDone: steps.some(({ author }) => author !== ""),
    },
    {
      ...{ title: "Open the board", tab: "board", isDone: boards.length > 0, isOptional: true },
      text: "Show the room the standings as they move, or keep them a secret.",
    },
    {
      ...{ title: "Collect the marks", tab: "marks" },
      text: sentence([`${counted(cards, CARD_WORDS[setup.kind])} so far`, ...missing].join("; ")),
      isDone: cards > 0 && (!isJudgingOpen || (setup.kind !== "match" && missing.length === 0)),
    },
    { title: "Close judging", tab: "board", isDone: !isJudgingOpen, text: "After that, only you can change a mark." },
    {
      ...{ title: "Reveal the winners", tab: "board", text: "One at a time, on the board." },
      isDone: event.showing.shows === "live" && boards.some((board) => board.shows === "reveal"),
    },
  ];
}

export function Overview({ event }: { event: EventState }): JSX.Element {
  const stages = stagesOf(event);
  const hasMarks = event.all("card").length > 0;
  const next = stages.find(
    ({ isDone, isOptional }, at) =>
      !isDone && !(isOptional && (hasMarks || stages.slice(at).some((own) => own.isDone))),
  );
  return (
    <div class="console-page">
      {origins.value.length === 0 && (
        <p class="console-note">
          <b>Phones cannot reach this server yet.</b> To let them, stop it and start it again with{" "}
          <code>podium serve --listen 0.0.0.0</code>. Nothing is lost.
        </p>
      )}
      <p>The form and the rules are ready to use. To change them, go to Set-up and Standings.</p>
      <ol class="stages card">
        {stages.map((stage, at) => (
          <li key={stage.title} class={stage.isDone ? "is-done" : ""} aria-current={stage === next && "step"}>
            <span class="stage-mark" role="img" aria-label={stage.isDone ? "Done" : "To do"}>
              {stage.isDone ? "✓" : at + 1}
            </span>
            <div>
              <b>{stage.title}</b>
              <p class="hint">{stage.text}</p>
            </div>
            <button class={stage === next ? "primary" : "quiet"} onClick={() => showTab(stage.tab)}>
              <span class="unseen">{stage.title}: </span>
              {TABS.find(({ id }) => id === stage.tab)?.label} →
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
