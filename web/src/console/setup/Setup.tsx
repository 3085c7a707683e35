// What the event is called, what is known of its entries, and the form that collects its marks.
import type { JSX } from "preact";
import { randomId, refusalOf } from "../../engine/host";
import type { Field, Setup as Value } from "../../event/protocol";
import { Action, Asking } from "../actions";
import { event as latest, take } from "../live";
import type { EventState } from "../log";
import { rulesOf } from "../results/draft";
import { effectsOf, faultsOf, tidySetup } from "./checks";
import { List, TextBox, Tick } from "./controls";
import { edit, editing } from "./editing";
import { FIELD_TYPES, FieldEditor } from "./FieldEditor";
import { rulesFor } from "./renaming";

/** It is refused if the set-up is no longer that of `opened`. The rules that it renames are the newest. */
async function save(event: EventState, opened: EventState, typed: Value): Promise<void> {
  const setup = tidySetup(typed);
  if (faultsOf(setup, event).length > 0) throw refusalOf("bad-setup", "it is not saved", "Put right what is listed.");
  const text = rulesFor(rulesOf(event), event.setup, setup);
  await take("Changed the set-up", [
    opened.change("setup", event.id, setup),
    ...(text === rulesOf(event) ? [] : [event.change("rules", event.id, { text })]),
  ]);
  const now = editing.peek();
  editing.value = undefined;
  if (now && now.setup !== typed) edit(latest.peek() ?? event, now.setup);
}

function Saving({ event, opened, setup }: { event: EventState; opened: EventState; setup: Value }): JSX.Element {
  const isOvertaken = opened.change("setup", event.id, null).base !== event.change("setup", event.id, null).base;
  const tidy = tidySetup(setup);
  const faults = faultsOf(tidy, event);
  return (
    <div class="setup-saving">
      <ul aria-label="What saving will do" tabIndex={0}>
        {isOvertaken && (
          <li class="is-fault">
            <span role="alert">Someone has saved another set-up since you began. Your changes are still here.</span>
          </li>
        )}
        {faults.map((fault, at) => (
          <li key={at} class="is-fault">
            {fault}
          </li>
        ))}
        {effectsOf(tidy, event).map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
      <div class="row">
        {isOvertaken ? (
          <Asking
            isPrimary
            label="Save the set-up"
            title="Replace the other set-up?"
            yes="Replace it"
            run={() => save(event, event, setup)}
          >
            <p>Yours lacks what has been saved since you began. History shows what that was, and can undo this.</p>
          </Asking>
        ) : (
          <Action key={faults.length} isPrimary run={() => save(event, opened, setup)}>
            Save the set-up
          </Action>
        )}
        <button onClick={() => (editing.value = undefined)}>Discard the changes</button>
      </div>
    </div>
  );
}

export function Setup({ event }: { event: EventState }): JSX.Element {
  const setup = editing.value?.setup ?? event.setup;
  const change = (changes: Partial<Value>): void => edit(event, changes);
  return (
    <>
      <div class="console-page console-form setup">
        <section class="card">
          <h3>The event</h3>
          <div class="row">
            <TextBox label="Title" value={setup.title} onChange={(title) => change({ title })} />
            <TextBox label="An entry is a" value={setup.entryLabel} onChange={(entryLabel) => change({ entryLabel })} />
            <TextBox
              label="A separate contest for each"
              placeholder="Such as Week or Division"
              value={setup.contestLabel}
              onChange={(contestLabel) => change({ contestLabel })}
            />
          </div>
          <p class="hint">Leave the last one blank if all the entries are ranked together.</p>
        </section>
        <section class="card">
          <h3>The form</h3>
          <p class="hint">What is filled in each time. The rules, under Standings, decide what counts and how much.</p>
          <List<Field>
            noun="field"
            items={setup.fields}
            most={50}
            fresh={() => ({ id: randomId(), label: "", isRequired: true, ...FIELD_TYPES.number })}
            onChange={(fields) => change({ fields })}
          >
            {(field, onChange) => <FieldEditor field={field} onChange={onChange} />}
          </List>
        </section>
        {setup.kind === "round" && (
          <section class="card">
            <h3>Rounds</h3>
            <List
              noun="round"
              items={setup.rounds}
              most={200}
              fresh={() => ({ id: randomId(), name: `Round ${setup.rounds.length + 1}` })}
              onChange={(rounds) => change({ rounds })}
            >
              {(round, onChange) => (
                <TextBox label="Name" value={round.name} onChange={(name) => onChange({ ...round, name })} />
              )}
            </List>
          </section>
        )}
        <section class="card">
          <h3>Details of an entry</h3>
          <p class="hint">What else you know of each, such as its track or its table.</p>
          <List
            noun="detail"
            items={setup.details}
            most={50}
            fresh={() => ({ id: randomId(), label: "", isShown: false })}
            onChange={(details) => change({ details })}
          >
            {(detail, onChange) => (
              <>
                <TextBox label="Name" value={detail.label} onChange={(label) => onChange({ ...detail, label })} />
                <Tick
                  label="Judges see it"
                  value={detail.isShown}
                  onChange={(isShown) => onChange({ ...detail, isShown })}
                />
              </>
            )}
          </List>
        </section>
      </div>
      {editing.value && <Saving event={event} {...editing.value} />}
    </>
  );
}
