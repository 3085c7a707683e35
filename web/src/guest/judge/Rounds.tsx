// A scorekeeper's page for one round: every team has a small form, and saving one moves on to the next.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CardForm } from "../../event/CardForm";
import { blankCard, isComplete } from "./marks";
import { isLocked, useEditing } from "./editing";
import { CardFault } from "./Editor";
import { byContest, detailsOf, type Entry, entryText, Progress, Tag, useSearch } from "./lists";
import type { Outbox, OwnCard } from "./outbox";
import { go, place } from "./place";
import { Unsaved } from "./Unsaved";

interface TeamProps {
  outbox: Outbox;
  entry: Entry;
  round: string;
  own?: OwnCard;
  isTaken: boolean;
}

function focusAfter(form: HTMLFormElement): void {
  const forms = [...document.querySelectorAll(".team")];
  const later = forms.slice(forms.indexOf(form) + 1).find((own) => own.querySelector("input, textarea"));
  later?.querySelector<HTMLElement>("input, textarea")?.focus();
}

function Team({ outbox, entry, round, own, isTaken }: TeamProps): JSX.Element {
  const { view } = outbox;
  const editing = useEditing(outbox, `${entry.id}.${round}`, own, blankCard(view.id, entry.id, round));
  const isOthers = isTaken && !own && !editing.isChanged;
  const refused = own?.letter?.refusal && own.letter;
  const saveChanges = (): boolean => {
    if (!editing.isChanged) return true;
    if (Object.values(editing.card.cells).some((cell) => cell !== "")) return editing.save();
    // Rubbing a score out takes it back, as one that went to the wrong team must be.
    if (!editing.remove()) editing.revert();
    return true;
  };
  return (
    <form
      class="team"
      aria-label={[entry.name, entry.contest].filter(Boolean).join(", ")}
      onSubmit={(event) => (event.preventDefault(), saveChanges() && focusAfter(event.currentTarget))}
      // Going to another team saves this one. Going to another app does not, as the score may be half typed.
      onFocusOut={({ relatedTarget: to, currentTarget: form }) =>
        to instanceof Element &&
        to.closest(".team, .round") &&
        !form.contains(to) &&
        outbox.draft(`${entry.id}.${round}`) &&
        saveChanges()
      }
    >
      <div class="team-name">
        <bdi>{entry.name}</bdi> <small dir="auto">{detailsOf(view, entry).join(" · ")}</small>
        {isOthers ? (
          <span class="tag is-good">Sent by someone else</span>
        ) : (
          <Tag view={view} own={own} hasDraft={editing.isChanged} />
        )}
      </div>
      {!isOthers && (
        <fieldset disabled={isLocked(outbox)} class={view.setup.fields.length === 1 ? "is-single" : ""}>
          <CardForm
            isTyped
            fields={view.setup.fields}
            cells={editing.card.cells}
            faults={editing.faults}
            onChange={(cells) => editing.change({ cells })}
          />
          <button class={editing.isChanged ? "primary" : ""}>Save</button>
        </fieldset>
      )}
      <CardFault editing={editing} />
      {refused && !editing.faults[refused.refusal?.field ?? ""] && (
        <Unsaved outbox={outbox} letter={refused} isInCard />
      )}
    </form>
  );
}

export function Rounds({ outbox }: { outbox: Outbox }): JSX.Element {
  const { view } = outbox;
  const { rounds } = view.setup;
  const cards = new Map(outbox.cards.map((card) => [card.value.entry + card.value.round, card]));
  const taken = new Set(view.taken.map(({ entry, round }) => entry + round));
  const teams = view.entries.filter(({ isDue }) => isDue);
  const doneIn = (round: string): number =>
    teams.filter(({ id }) => {
      const own = cards.get(id + round);
      return own ? !own.letter?.refusal && isComplete(view, own.value) : taken.has(id + round);
    }).length;
  // The round never changes by itself while the scorekeeper is in it.
  const [first] = useState(() => rounds.findLast(({ id }) => doneIn(id) > 0)?.id);
  const { box, found } = useSearch(teams, entryText);
  const round = (rounds.find(({ id }) => id === (place.value.round ?? first)) ?? rounds[0])?.id;
  if (!round || teams.length === 0) return <p class="nothing">There is nothing to score yet. It will appear here.</p>;
  const next = rounds[rounds.findIndex(({ id }) => id === round) + 1];
  return (
    <>
      <select
        class="round"
        aria-label="Round"
        value={round}
        onChange={(event) => go({ round: event.currentTarget.value })}
      >
        {rounds.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <Progress done={doneIn(round)} total={teams.length} />
      {box}
      {byContest(found, teams).map(([contest, entries]) => (
        <div key={contest}>
          {contest && <h2 dir="auto">{contest}</h2>}
          <div class="items card">
            {entries.map((entry) => (
              <Team
                key={entry.id + round}
                {...{ outbox, entry, round }}
                own={cards.get(entry.id + round)}
                isTaken={taken.has(entry.id + round)}
              />
            ))}
          </div>
        </div>
      ))}
      {next && (
        <button class="round" onClick={() => go({ round: next.id })}>
          Go to <bdi>{next.name}</bdi>
        </button>
      )}
    </>
  );
}
