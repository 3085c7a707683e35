// What stands in the way of a new set-up, and what it would do to the marks and the rules.
import type { Card, Field, Setup } from "../../event/protocol";
import { foldName } from "../../rules/quoting";
import { tokenize } from "../../rules/statements";
import { counted } from "../../ui/words";
import type { EventState } from "../log";
import { tidyName } from "../names";
import { CARD_WORDS } from "../words";
import { idsUsedIn, isDefinedIn, labelsOf } from "./renaming";

const OWN_COLUMNS = { card: ["Judge"], round: ["Round"], match: ["Date", "Home", "Away"] };

function tidyField(field: Field): Field {
  const tidy = { ...field, label: tidyName(field.label), hint: tidyName(field.hint ?? "") || undefined };
  return tidy.type === "choice" ? { ...tidy, choices: [...new Set(tidy.choices.map(tidyName))].filter(Boolean) } : tidy;
}

export function tidySetup(setup: Setup): Setup {
  return {
    ...setup,
    title: tidyName(setup.title),
    entryLabel: tidyName(setup.entryLabel),
    contestLabel: tidyName(setup.contestLabel),
    fields: setup.fields.map(tidyField),
    rounds: setup.rounds.map((round) => ({ ...round, name: tidyName(round.name) })),
    details: setup.details.map((detail) => ({ ...detail, label: tidyName(detail.label) })),
  };
}

function repeatedIn(labels: string[]): string[] {
  const folded = labels.map(foldName);
  return labels.filter((label, at) => label !== "" && folded.indexOf(foldName(label)) < at);
}

function faultOf(field: Field): string | false {
  if (field.type === "choice") return field.choices.length === 0 && `${field.label} needs its choices.`;
  if (field.type === "text") return false;
  if (!(field.min <= field.max)) return `${field.label} needs a lowest mark, and a highest that is not below it.`;
  if (!(field.step > 0)) return `${field.label} needs a step above 0.`;
  const isOnStep = (mark: number): boolean => Math.abs(mark / field.step - Math.round(mark / field.step)) < 1e-9;
  return ![field.min, field.max].every(isOnStep) && `${field.label} must begin and end at a multiple of its step.`;
}

/** `setup` is tidy. */
export function faultsOf(setup: Setup, event: EventState): string[] {
  const keys = [setup.entryLabel, setup.contestLabel];
  const labels = (list: { label: string }[]): string[] => list.map(({ label }) => label);
  const rounds = setup.rounds.map(({ name }) => name);
  const repeated = [
    [...OWN_COLUMNS[setup.kind], ...keys, ...labels(setup.fields)],
    [...keys, ...labels(setup.details)],
    rounds,
  ].flatMap(repeatedIn);
  const known = labels(labelsOf(event.setup));
  const hidden = [...keys, ...labels(setup.fields)].filter(
    (label) => !known.includes(label) && isDefinedIn(event.get("rules")?.text ?? "", label),
  );
  return [
    [setup.title, ...labels(labelsOf(setup)), ...rounds].includes("") && "Something has no name yet.",
    setup.fields.length === 0 && "The form needs a field.",
    setup.kind === "round" && rounds.length === 0 && "The event needs a round.",
    ...[...new Set(repeated)].map((label) => `The name ${label} is taken. Choose another.`),
    ...hidden.map((label) => `The rules use the name ${label} for something else. Choose another.`),
    ...setup.fields.map(faultOf),
  ].filter((fault) => fault !== false);
}

function lacking<T extends { id: string }>(items: T[], others: T[]): T[] {
  return items.filter(({ id }) => !others.some((other) => other.id === id));
}

function limitsOf(field: Field): string {
  return JSON.stringify([
    field.type,
    "step" in field && [field.min, field.max, field.step],
    "choices" in field && field.choices,
  ]);
}

export function effectsOf(after: Setup, event: EventState): string[] {
  const before = event.setup;
  const used = idsUsedIn(event.get("rules")?.text ?? "", before);
  const cards = event.all("card").flatMap(({ value }) => (value.isAbstention ? [] : [value]));
  const count = (fits: (card: Card) => unknown): number => cards.filter(fits).length;
  const some = (number: number): string => counted(number, CARD_WORDS[before.kind]);
  const stops = (id: string): string =>
    used.has(id) ? " The rules use it, so there are no standings until you take it out of them, under Standings." : "";
  const kept = (number: number): string =>
    number > 0 ? ` Its marks in ${some(number)} stop counting but are kept, and Undo in History brings them back.` : "";
  const old = (id: string): Field | undefined => before.fields.find((field) => field.id === id);
  const isRenamed = labelsOf(before).some(
    ({ id, label }) => used.has(id) && labelsOf(after).some((own) => own.id === id && own.label !== label),
  );
  const order = ({ fields }: Setup): string => fields.map(({ id }) => id).join();
  const hasRange = tokenize(event.get("rules")?.text ?? "").some(
    ({ kind, value }) => kind === "sign" && value === "..",
  );
  return [
    hasRange &&
      order(before) !== order(after) &&
      "The rules count a run of neighbouring fields, so this may change which of them count. Check it under Standings.",
    isRenamed && "The new names go into the rules too.",
    ...lacking(before.fields, after.fields).map(
      ({ id, label }) => `${label} leaves the form.${kept(count(({ cells }) => cells[id]))}${stops(id)}`,
    ),
    ...lacking(after.fields, before.fields).map(
      ({ label }) =>
        `${label || "A new field"} joins the form, and counts only once the rules use it, under Standings.` +
        (cards.length > 0 ? ` It is blank in the ${some(cards.length)} so far.` : ""),
    ),
    ...after.fields.map(
      (field) =>
        limitsOf(old(field.id) ?? field) !== limitsOf(field) &&
        count(({ cells }) => cells[field.id]) > 0 &&
        `The marks that are there for ${field.label} stay as they are, even if the form would no longer take them.`,
    ),
    ...lacking(before.rounds, after.rounds).map(
      ({ id, name }) => `${name} leaves the event.${kept(count(({ round }) => round === id))}`,
    ),
    ...lacking(after.rounds, before.rounds).map(
      ({ name }) => `${name || "A new round"} joins the event, with no scores yet. The rules decide how it counts.`,
    ),
    ...lacking(before.details, after.details).map(
      ({ id, label }) => `${label} leaves the list of entries. Undo in History brings it back.${stops(id)}`,
    ),
    !before.contestLabel &&
      after.contestLabel !== "" &&
      `Each ${after.contestLabel} is ranked by itself. Give every entry its ${after.contestLabel} under Entries.`,
    before.contestLabel !== "" && !after.contestLabel && "All the entries are ranked together, as one contest.",
  ].filter((effect) => effect !== false);
}
