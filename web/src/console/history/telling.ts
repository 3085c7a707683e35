// Puts a step into words. Entries, judges and fields go by the names that they have now, or had last.
import type { Card, Entry, Field, Judge, LoggedStep, Setup } from "../../event/protocol";
import { counted } from "../../ui/words";
import { CARD_WORDS } from "../words";
import type { Difference, Moment } from "./moments";

export interface Told {
  who: string;
  what: string;
  lines: string[];
}

/** One thing to say of a record. Its key stays when its label changes. `none` is what a blank text means. */
type Fact = [key: string, label: string, text: string, none?: string];

const SHOWINGS = { nothing: "hidden", live: "live", frozen: "frozen", reveal: "revealing" };

function flag(label: string, isSo: boolean): Fact {
  return [label, label, isSo ? "yes" : "", "no"];
}

/** Of a record that has come or gone, it lists what was in it. */
function compare(before: Fact[] | null, after: Fact[] | null): string {
  const all = new Map([...(before ?? []), ...(after ?? [])].map((fact) => [fact[0], fact]));
  const parts = [...all.values()].flatMap(([key, label, , none = "(none)"]) => {
    const [was = "", is = ""] = [before, after].map((facts) => facts?.find((fact) => fact[0] === key)?.[2]);
    if (was === is) return [];
    if (before && after) return [`${label} ${was || none} → ${is || none}`];
    return key === "name" ? [] : [`${label} ${was}${is}`];
  });
  if (before && after) return parts.join(", ") || "no change";
  return (after ? "added" : "removed") + (parts.length > 0 ? ` (${parts.join(", ")})` : "");
}

function fieldWords(field: Field): string {
  const answer =
    field.type === "number"
      ? `${field.min} to ${field.max} in steps of ${field.step}`
      : field.type === "choice"
        ? field.choices.join(" or ")
        : "text";
  return `${field.label} (${[answer, field.isRequired && "required", field.hint].filter(Boolean).join("; ")})`;
}

function setupFacts({ title, entryLabel, contestLabel, fields, rounds, details }: Setup): Fact[] {
  return [
    ["title", "title", title],
    ["entry", "an entry is a", entryLabel],
    ["contest", "a contest for each", contestLabel],
    ...fields.map((field): Fact => [field.id, "field", fieldWords(field)]),
    ...rounds.map(({ id, name }): Fact => [id, "round", name]),
    ...details.map(({ id, label, isShown }): Fact => [id, "detail", isShown ? `${label} (shown to judges)` : label]),
  ];
}

function rulesLines(before = "", after = ""): string[] {
  const only = (text: string, other: string): string[] => {
    const others = new Set(other.split("\n"));
    return text.split("\n").filter((line) => line.trim() !== "" && !others.has(line));
  };
  const lines = [
    ...only(before, after).map((line) => `Taken out of the rules: ${line}`),
    ...only(after, before).map((line) => `Put in the rules: ${line}`),
  ];
  return lines.length > 0 ? lines : ["The lines of the rules were rearranged"];
}

export class Teller {
  private readonly names = new Map<string, string>();
  private readonly told = new WeakMap<LoggedStep, Told>();
  private setup?: Setup;

  /** It serves until a name changes. */
  constructor(steps: LoggedStep[]) {
    for (const { kind, id, value } of steps.flatMap(({ changes }) => changes)) {
      if (!value) continue;
      if (kind === "judge") this.names.set(id, value.name);
      if (kind === "entry") this.names.set(id, value.contest ? `${value.name} (${value.contest})` : value.name);
      if (kind !== "setup") continue;
      this.setup = value;
      for (const own of [...value.fields, ...value.details]) this.names.set(own.id, own.label);
      for (const own of value.rounds) this.names.set(own.id, own.name);
    }
  }

  tell({ step, differences, slides }: Moment): Told {
    const who = this.name(step.author) || "Organiser";
    if (slides > 0) return { who, what: `Showed ${counted(slides, "slide")} of the reveal`, lines: [] };
    const [first] = differences;
    const deed = !first?.before ? "Sent" : first.after ? "Changed" : "Removed";
    const told = this.told.get(step) ?? {
      who,
      what: step.note || `${deed} a ${first?.kind === "card" ? CARD_WORDS[this.setup?.kind ?? "card"] : "record"}`,
      lines: differences.some(({ kind, before }) => kind === "setup" && !before)
        ? []
        : differences.flatMap((difference) => this.lines(difference)),
    };
    this.told.set(step, told);
    return told;
  }

  private name(id: string): string {
    return this.names.get(id) ?? id;
  }

  private cells(cells: Record<string, string>): Fact[] {
    return Object.entries(cells).map(([id, text]) => [id, this.name(id), text]);
  }

  private cardFacts(card: Card): Fact[] {
    return [...this.cells(card.cells), flag("abstention", card.isAbstention)];
  }

  private cardName({ judge, entry, opponent, round }: Card): string {
    const sides = opponent ? `${this.name(entry)} v ${this.name(opponent)}` : this.name(entry);
    return round ? `${sides}, ${this.name(round)}` : `${this.name(judge)} on ${sides}`;
  }

  private entryFacts({ name, contest, details, isWithdrawn }: Entry): Fact[] {
    return [
      ["name", "name", name],
      ["contest", this.setup?.contestLabel || "contest", contest],
      ...this.cells(details),
      flag("withdrawn", isWithdrawn),
    ];
  }

  private judgeFacts({ name, entries, conflicts, isSetAside }: Judge): Fact[] {
    const listed = (ids: string[]): string => ids.map((id) => this.name(id)).join("; ");
    return [
      ["name", "name", name],
      ["entries", "to mark", entries ? listed(entries) || "nothing" : "", "all"],
      ["conflicts", "conflicts", listed(conflicts)],
      flag("set aside", isSetAside),
    ];
  }

  private lines({ kind, id, before, after }: Difference): string[] {
    const facts = <T>(name: string, was: T | null, is: T | null, read: (value: T) => Fact[]): string[] => [
      `${name}: ${compare(was && read(was), is && read(is))}`,
    ];
    switch (kind) {
      case "card": {
        const names = new Set([before, after].flatMap((card) => (card ? [this.cardName(card)] : [])));
        return facts([...names].join(" → "), before, after, (card) => this.cardFacts(card));
      }
      case "entry":
        return facts(this.name(id), before, after, (entry) => this.entryFacts(entry));
      case "judge":
        return facts(this.name(id), before, after, (judge) => this.judgeFacts(judge));
      case "setup":
        return facts("Set-up", before, after, setupFacts);
      case "rules":
        return rulesLines(before?.text, after?.text);
      case "judging":
        return [`Judging: ${[before, after].map((own) => (own?.isOpen === false ? "closed" : "open")).join(" → ")}`];
      case "board":
        return [`Board: ${[before, after].map((own) => SHOWINGS[own?.shows ?? "nothing"]).join(" → ")}`];
      case "feedback":
        return [`Feedback: ${[before, after].map((own) => (own?.isReleased ? "released" : "held back")).join(" → ")}`];
      case "link":
        return [`${this.names.get(id) ?? "The board"} has a new link. The old one cannot be brought back.`];
    }
  }
}
