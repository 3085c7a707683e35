import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { counted, someOf } from "../../ui/words";
import { Choice, Confirmed, Tick } from "../lists/parts";
import { Refused, useSaving } from "../lists/saving";
import type { EventState } from "../log";
import { contestName, progressOf } from "../progress";
import { needsOf } from "./needs";
import { assigningNote, EVERYONE_NOTE, noShows } from "./notes";
import { hasAssignments, type Plan, planAssigning, type Wish } from "./plan";

const USUAL_TIMES = 3;

function firstWish(event: EventState): Wish {
  const { contests, judges } = progressOf(event);
  const { timesIn, short, idle } = needsOf(event);
  const isTopUp = hasAssignments(event);
  const contest = isTopUp && contests.length > 1 ? (short[0]?.contest ?? contests.at(-1)) : undefined;
  const times = timesIn(contest ?? contests[0] ?? "") ?? Math.min(USUAL_TIMES, judges.length);
  return { isTopUp, times, contest, absent: noShows(event), mayMove: idle.length > 0, seed: event.last };
}

function Outcome({ event, wish, plan }: { event: EventState; wish: Wish; plan: Plan }): JSX.Element {
  const { entries } = progressOf(event);
  const [least, most] = [Math.min(...plan.loads), Math.max(...plan.loads)];
  return (
    <div class="stack" role="status">
      <p>
        {plan.loads.length > 0 && (
          <b>
            Each judge will have {least < most && `${least} ${most > least + 1 ? "to" : "or"} `}
            {counted(most, "entry", "entries")}.{" "}
          </b>
        )}
        {plan.changes.length === 0 && "There is nothing to change."}
        {plan.changes.length > 0 &&
          wish.isTopUp &&
          `This changes ${counted(plan.changes.length, "list")}: ${plan.added} added, ${plan.dropped} taken off. `}
        {plan.changes.length > 0 && "Marks already given stay."}
      </p>
      {plan.short.length > 0 && (
        <p class="advice">
          <b>
            {counted(plan.short.length, "entry", "entries")} cannot have {counted(wish.times, "judge")}:
          </b>{" "}
          <bdi>{someOf(plan.short.map((id) => entries.get(id)?.label ?? ""))}</bdi>. Too few judges are free to mark
          them.
        </p>
      )}
      {plan.isSplit && (
        <p class="advice">
          Some groups of entries will share no judge, so podium cannot even out harsh and kind judges between them. More
          judges for each entry would join them.
        </p>
      )}
    </div>
  );
}

export function AssignDialog({ event, onClose }: { event: EventState; onClose: () => void }): JSX.Element {
  const { contests, judges: all } = progressOf(event);
  const judges = all.filter(({ value }) => !value.isSetAside);
  const [wish, setWish] = useState(() => firstWish(event));
  const saving = useSaving();
  const isValid = Number.isInteger(wish.times) && wish.times >= 1 && wish.times <= 1000;
  const plan = useMemo(() => (isValid ? planAssigning(event, wish) : undefined), [event, wish]);
  const save = (note: string, changes: Plan["changes"]): void =>
    void saving.save(note, changes).then((isSaved) => isSaved && onClose());
  const setPresent = (id: string, isPresent: boolean): void =>
    setWish({
      ...wish,
      absent: new Set(isPresent ? [...wish.absent].filter((other) => other !== id) : [...wish.absent, id]),
    });
  const toEveryone = judges
    .filter(({ id, value }) => value.entries && !wish.absent.has(id))
    .map(({ id, value }) => event.change("judge", id, { ...value, entries: null }));
  const submit = (submitting: Event): void => {
    submitting.preventDefault();
    if (plan?.changes.length) save(assigningNote(wish.isTopUp, wish.times, wish.contest), plan.changes);
  };

  return (
    <Dialog title="Assign entries to judges" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {hasAssignments(event) && (
          <Choice
            isLabelSeen
            label="The lists that judges have"
            options={[
              ["top up", "Keep them, and top them up"],
              ["afresh", "Start afresh"],
            ]}
            value={wish.isTopUp ? "top up" : "afresh"}
            onChange={(way) => setWish({ ...wish, isTopUp: way === "top up" })}
          />
        )}
        <div class="side-by-side">
          <label class="labelled">
            Judges for each entry
            <input
              type="number"
              required
              min={1}
              max={1000}
              defaultValue={wish.times}
              onInput={({ currentTarget }) => setWish({ ...wish, times: currentTarget.valueAsNumber })}
            />
          </label>
          {contests.length > 1 && (
            <Choice
              isLabelSeen
              label={event.setup.contestLabel}
              options={[
                ["-1", "All of them"],
                ...contests.map((own, at) => [`${at}`, contestName(event.setup, own)] as const),
              ]}
              value={`${contests.findIndex((own) => own === wish.contest)}`}
              onChange={(at) => setWish({ ...wish, contest: contests[Number(at)] })}
            />
          )}
        </div>
        {wish.isTopUp && (
          <Tick isOn={wish.mayMove} onChange={(mayMove) => setWish({ ...wish, mayMove })}>
            Move unmarked entries between judges, to even out the loads
          </Tick>
        )}
        <details>
          <summary>
            {judges.filter(({ id }) => !wish.absent.has(id)).length} of {counted(judges.length, "judge")} can take
            entries
          </summary>
          <div class="tick-list">
            {judges.map(({ id, value }) => (
              <Tick key={id} isOn={!wish.absent.has(id)} onChange={(isOn) => setPresent(id, isOn)}>
                <bdi>{value.name}</bdi>
              </Tick>
            ))}
          </div>
        </details>
        {plan && <Outcome event={event} wish={wish} plan={plan} />}
        <Refused failure={saving.failure} />
        <div class="row">
          <button class="primary" disabled={!plan?.changes.length}>
            {saving.isBusy ? "Saving…" : wish.isTopUp ? "Top up" : "Assign"}
          </button>
          {toEveryone.length > 0 && (
            <Confirmed
              label="Let everyone mark everything"
              question="This replaces the judges’ lists."
              onConfirm={() => save(EVERYONE_NOTE, toEveryone)}
            />
          )}
        </div>
      </form>
    </Dialog>
  );
}
