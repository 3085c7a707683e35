import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../ui/words";
import { Choice, Search } from "../lists/parts";
import type { EventState } from "../log";
import { judgeWord, progressOf, whyLeftOut } from "../progress";
import { showTab } from "../view";
import { CARD_WORDS } from "../words";
import { CardDialog, type Opening } from "./CardDialog";
import { CardList, type Filter, findCards } from "./CardList";
import "./marks.css";
import { RoundGrid } from "./RoundGrid";

const STATUSES: [string, string][] = [
  ["", "All marks"],
  ["counts", "Those that count"],
  ["left out", "Those that do not count"],
  ["incomplete", "Those that do not fit the form"],
];

const NO_FILTER: Filter = { search: "", status: "", judge: "" };

/** What the event needs before it can have a mark, and the tab for it. */
function wantOf(event: EventState): { words: string; tab: "entries" | "judges" | "setup" } | undefined {
  const { entries, judges } = progressOf(event);
  if (entries.size === 0) return { words: "entries", tab: "entries" };
  if (event.setup.kind === "card" && judges.length === 0) return { words: "judges", tab: "judges" };
  return event.setup.kind === "round" && event.setup.rounds.length === 0
    ? { words: "rounds", tab: "setup" }
    : undefined;
}

export function Marks({ event }: { event: EventState }): JSX.Element {
  const { kind } = event.setup;
  const { judges } = progressOf(event);
  const [filter, setFilter] = useState(NO_FILTER);
  const [isGrid, setGrid] = useState(kind === "round");
  const [opening, setOpening] = useState<Opening>();
  const cards = useMemo(() => findCards(event, filter), [event, filter]);
  const leftOut = useMemo(() => cards.filter(({ value }) => whyLeftOut(event, value)).length, [cards]);
  const isEmpty = useMemo(() => event.all("card").length === 0, [event]);
  const want = wantOf(event);
  const typeIn = (
    <button class="primary" onClick={() => setOpening({})}>
      Type in a {CARD_WORDS[kind]}
    </button>
  );

  return (
    <>
      {isEmpty && (want || !isGrid) ? (
        <div class="list-empty">
          <h3>No marks yet</h3>
          <p>They appear here as {judgeWord(event.setup)}s send them. You can also type them in from paper.</p>
          {want ? (
            <button class="primary" onClick={() => showTab(want.tab)}>
              Add {want.words} first
            </button>
          ) : (
            typeIn
          )}
        </div>
      ) : (
        <>
          <div class="list-bar row">
            {typeIn}
            {kind === "round" && !isEmpty && (
              <button onClick={() => (setGrid(!isGrid), setFilter(NO_FILTER))}>
                {isGrid ? "Show as a list" : "Show as a grid"}
              </button>
            )}
          </div>
          <div class="list-bar row">
            <Search
              label={isGrid ? "Find an entry" : "Find a mark"}
              value={filter.search}
              onChange={(search) => setFilter({ ...filter, search })}
            />
            {!isGrid && (
              <Choice
                label="Show"
                options={STATUSES}
                value={filter.status}
                onChange={(status) => setFilter({ ...filter, status })}
              />
            )}
            {!isGrid && judges.length > 0 && (
              <Choice
                label="From"
                options={[["", "Anyone’s"], ...judges.map(({ id, value }) => [id, value.name] as const)]}
                value={filter.judge}
                onChange={(judge) => setFilter({ ...filter, judge })}
              />
            )}
            <p class="summary">
              {counted(cards.length, CARD_WORDS[kind])}
              {leftOut > 0 && `, of which ${counted(leftOut, "does", "do")} not count`}
            </p>
          </div>
          {isGrid ? (
            <RoundGrid event={event} search={filter.search} onOpen={setOpening} />
          ) : (
            <CardList event={event} cards={cards} onOpen={(id) => setOpening({ id })} />
          )}
        </>
      )}
      {opening && <CardDialog event={event} {...opening} onClose={() => setOpening(undefined)} />}
    </>
  );
}
