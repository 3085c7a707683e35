// A judge's marks on their way to the server. A step is stored before it is sent, and stays until the server takes it or
// the judge gives it up.
//
// This is a stored format. Each item in localStorage is JSON, and has the format's version in its name, so a page leaves
// alone what it cannot read. A later version must go on sending the letters of this one.
//
//   podium.1.JUDGE.letter.STEP   A Letter. Each has an item to itself, so two tabs never write over each other's.
//   podium.1.JUDGE.view          The last JudgeView, with the steps that the server has taken since.
//   podium.1.JUDGE.draft.SLOT    A Draft: a card that has been begun, and not saved.
//   podium.1.link.START          The id of the judge whose key begins with these 8 characters.
import { failureOf, randomId, Refusal } from "../../engine/host";
import { mayPassLater } from "../../engine/http";
import { isSameCard } from "../../event/cards";
import type { Card, Change, JudgeView, Step } from "../../event/protocol";
import { sentence } from "../../ui/words";
import { contactAfter } from "../contact";
import { linesOf, type SavedCard, subjectOf, titleOf } from "./marks";
import type { Store } from "./store";

export const PREFIX = "podium.1";

export interface Letter {
  step: Step & { changes: [Change<"card">] };
  /** Letters are sent in this order. */
  order: number;
  /** What the step sets, or else removes. */
  card: Card;
  /** The card in words, which outlast a change of the entries or the form. */
  title: string;
  lines: string[];
  /** `field` is a field's id, or "". A letter that has been refused is not sent again. */
  refusal?: { code: string; message: string; field: string };
}

/** Its `base` is that of the card that the judge saw on beginning, so a change made meanwhile is not overwritten. */
export type Draft = SavedCard;

/** A card as the judge last left it. With a letter, the server does not have it so. */
export type OwnCard = SavedCard & { letter?: Letter };

export interface Server {
  read: () => Promise<JudgeView>;
  write: (step: Step) => Promise<unknown>;
}

export class Outbox {
  private sending?: Promise<void>;

  constructor(
    private readonly store: Store,
    private readonly server: Server,
    private readonly onSaved: (letter: Letter) => void,
    private lastView: JudgeView,
  ) {
    store.set(this.name("view"), lastView);
  }

  /** It outlasts the clearing of the browser's storage. */
  get view(): JudgeView {
    return (this.lastView = this.store.get<JudgeView>(this.name("view")) ?? this.lastView);
  }

  get letters(): Letter[] {
    const letters = this.store.names(this.name("letter.")).flatMap((name) => this.store.get<Letter>(name) ?? []);
    return letters.sort((a, b) => a.order - b.order || a.step.id.localeCompare(b.step.id));
  }

  /** The last letter for each card. */
  get unsaved(): Letter[] {
    return [...new Map(this.letters.map((letter) => [letter.step.changes[0].id, letter])).values()];
  }

  /** Those with letters come last. */
  get cards(): OwnCard[] {
    const cards = new Map<string, OwnCard>(this.view.cards.map((card) => [card.id, card]));
    for (const letter of this.unsaved) {
      const { id } = letter.step.changes[0];
      cards.delete(id);
      cards.set(id, { id, base: letter.step.id, value: letter.card, letter });
    }
    return [...cards.values()];
  }

  draft(slot: string): Draft | undefined {
    return this.store.get(this.name(`draft.${slot}`));
  }

  setDraft(slot: string, draft?: Draft): void {
    this.store.set(this.name(`draft.${slot}`), draft);
  }

  /** An answer that another answer has overtaken may lack a mark that was just saved, so it is dropped. */
  async refresh(): Promise<void> {
    const before = this.view;
    const view = await this.server.read();
    if (this.view === before) this.store.set(this.name("view"), view);
  }

  /** Stores a step that sets the card, or removes it. It takes the place of a refused one that it was based on. */
  put({ id, base, value: card }: Draft, isRemoval = false): Letter {
    const { view, letters } = this;
    const refused = letters.find(({ step, refusal }) => refusal && step.id === base);
    const value = isRemoval ? null : card;
    const change = { kind: "card", id, base: refused?.step.changes[0].base ?? base, value } as const;
    const letter: Letter = {
      step: { id: randomId(), note: "", undoes: "", changes: [change] },
      order: (letters.at(-1)?.order ?? 0) + 1,
      ...{ card, title: titleOf(view, card), lines: linesOf(view, value) },
    };
    this.keep(letter);
    if (refused) this.discard(refused);
    return letter;
  }

  discard(letter: Letter): void {
    this.store.set(this.name(`letter.${letter.step.id}`), undefined);
  }

  /** The judge's saved card that stands in a letter's way. */
  rivalOf({ step, card, refusal }: Letter): SavedCard | undefined {
    const { id } = step.changes[0];
    const { cards, setup } = this.view;
    const twin = cards.find((own) => own.id !== id && subjectOf(own.value) === subjectOf(card));
    if (refusal?.code === "twice") return twin;
    return cards.find((own) => own.id === id) ?? (setup.kind === "match" ? undefined : twin);
  }

  /** Sends a refused letter's card in place of `rival`, or else as a new card. */
  overrule(letter: Letter, rival?: SavedCard): void {
    const isRemoval = letter.step.changes[0].value === null;
    const value = { ...letter.card, isRepeat: rival?.value.isRepeat ?? letter.card.isRepeat };
    this.put({ id: rival?.id ?? randomId(), base: rival?.base ?? "", value }, isRemoval);
    this.discard(letter);
  }

  /** Sends each letter that waits. It is rejected where one must wait longer. */
  flush(): Promise<void> {
    return (this.sending ??= this.sendAll().finally(() => (this.sending = undefined)));
  }

  private async sendAll(): Promise<void> {
    for (let letter; (letter = this.letters.find(({ refusal }) => !refusal));) {
      try {
        const { base, value } = letter.step.changes[0];
        // A card that the server never had needs no removing.
        if (value || base) await this.server.write(letter.step);
      } catch (error) {
        // An ended link says nothing about the step, which a new link will send.
        if (!(error instanceof Refusal) || mayPassLater(error) || contactAfter(error) === "ended") throw error;
        await this.refuse(letter, error);
        continue;
      }
      this.accept(letter);
    }
  }

  private accept(letter: Letter): void {
    if (!this.has(letter)) return;
    const { id, value } = letter.step.changes[0];
    const others = this.view.cards.filter((card) => card.id !== id);
    const cards = value ? [...others, { id, base: letter.step.id, value }] : others;
    this.store.set(this.name("view"), { ...this.view, cards });
    this.discard(letter);
    this.onSaved(letter);
  }

  private async refuse(letter: Letter, error: Refusal): Promise<void> {
    const { code = "", message = "", facts } = failureOf(error).diagnostics[0] ?? {};
    // The judge is to be shown what stood in the way.
    if (code !== "bad-mark") await this.refresh();
    if (!this.has(letter)) return;
    const refused = { ...letter, refusal: { code, message: sentence(message), field: facts?.field ?? "" } };
    const { base } = letter.step.changes[0];
    const revision = this.letters.find(({ step }) => step.changes[0].base === letter.step.id);
    if (revision) {
      // The revision has not been sent, since it waited behind this letter. So it may still take this one's base.
      this.keep({ ...revision, step: { ...revision.step, changes: [{ ...revision.step.changes[0], base }] } });
      this.discard(letter);
    } else if (this.isMoot(refused)) {
      this.discard(letter);
      this.onSaved(letter);
    } else this.keep(refused);
  }

  /** Whether the server has just what the letter asks for. Two matches on one day may well have the same score. */
  private isMoot(letter: Letter): boolean {
    const code = letter.refusal?.code;
    if (code !== "conflict" && (code !== "twice" || this.view.setup.kind === "match")) return false;
    const rival = this.rivalOf(letter);
    const { value } = letter.step.changes[0];
    return isSameCard(value, rival?.value ?? null);
  }

  /** Another tab may have dealt with it. */
  private has(letter: Letter): boolean {
    return this.store.get(this.name(`letter.${letter.step.id}`)) !== undefined;
  }

  private keep(letter: Letter): void {
    this.store.set(this.name(`letter.${letter.step.id}`), letter);
  }

  private name(part: string): string {
    return `${PREFIX}.${this.lastView.id}.${part}`;
  }
}
