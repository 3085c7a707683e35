// The rules as questions in plain words. Every answer is read from the rules' text, and written back to it.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { ContestKind } from "../engine/protocol";
import { readAnswers, writeAnswers } from "../rules/answers";
import { changeKind, kindOf } from "../rules/changes";
import { Categories } from "./Categories";
import { ColumnTicks, Section, TextField, UnlessByHand } from "./controls";
import { Entries } from "./Entries";
import { choicesOf, listedChoices, listOf, type Form, type SheetColumn, type Table } from "./form";
import { Judges } from "./Judges";
import { Kind } from "./Kind";
import { Prizes } from "./Prizes";
import { Scoring } from "./Scoring";
import { Ties } from "./Ties";
import "./questions.css";

export interface QuestionsProps {
  rules: string;
  columns: SheetColumn[];
  /** The other files that were added as lists of entries. */
  tables: Table[];
  onChange: (rules: string) => void;
  /** Gives the library's proposal for that kind of contest. */
  onKind: (kind: ContestKind) => Promise<string>;
  onShowLine: (line: number) => void;
}

function Comments({ form }: { form: Form }): JSX.Element | null {
  const chosen = form.answers.comments.values.flat();
  const label = "Which columns hold comments for the entrants?";
  return (
    <Section title="Feedback">
      <UnlessByHand form={form} topics={["comments"]} label={label}>
        <ColumnTicks
          legend={label}
          columns={form.columns.filter(({ isNumeric }) => !isNumeric)}
          chosen={chosen}
          onChange={(columns) => form.change({ comments: columns.length > 0 ? [columns] : [] })}
        />
      </UnlessByHand>
    </Section>
  );
}

export function Questions(props: QuestionsProps): JSX.Element {
  const { rules, columns, tables } = props;
  const headings = useMemo(() => columns.map(({ name }) => name), [columns]);
  const answers = useMemo(() => readAnswers(rules, headings), [rules, headings]);
  const latest = useRef(props);
  latest.current = props;
  const form: Form = {
    answers,
    columns: useMemo(() => choicesOf(columns), [columns]),
    listed: answers.list.values.flatMap((list) => listedChoices(list, tables)),
    tables,
    change: (changes) => props.onChange(writeAnswers(rules, headings, changes)),
    showLine: props.onShowLine,
  };

  // The rules may have changed while the proposal was being made.
  const adopt = (proposal: string) => {
    const now = latest.current.rules;
    const changes = changeKind(readAnswers(now, headings), readAnswers(proposal, headings));
    latest.current.onChange(writeAnswers(now, headings, changes));
  };
  const kind = kindOf(answers);

  return (
    <div class="questions">
      <Section title="The contest">
        <UnlessByHand form={form} topics={["title"]} label="Title">
          <TextField
            label="Title"
            placeholder="Such as Spring Fair 2026"
            value={answers.title.values[0] ?? ""}
            onChange={(title) => form.change({ title: listOf(title) })}
          />
        </UnlessByHand>
        {kind && <Kind kind={kind} headings={headings} propose={props.onKind} adopt={adopt} />}
        <Entries form={form} />
        <Judges form={form} kind={kind} />
      </Section>
      <Scoring form={form} kind={kind} />
      <Ties form={form} />
      <Categories form={form} />
      <Prizes form={form} kind={kind} />
      {(kind === "panel" || kind === undefined || answers.comments.items.length > 0) && <Comments form={form} />}
    </div>
  );
}
