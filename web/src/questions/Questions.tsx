// The rules as questions in plain words. Every answer is read from the rules' text, and written back to it.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { ContestKind } from "../engine/protocol";
import { readAnswers, writeAnswers } from "../rules/answers";
import { kindOf } from "../rules/changes";
import { canKeepScoring, changeKind } from "../rules/kinds";
import { Categories, UnusedList } from "./Categories";
import { ColumnTicks, Section, TextField, UnlessByHand } from "./controls";
import { Entries } from "./Entries";
import { choicesOf, listedChoices, listOf, type Form, type SheetColumn, type Table } from "./form";
import { Judges } from "./Judges";
import { Kind } from "./Kind";
import { LeftOut } from "./LeftOut";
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

  // Until something else is changed, going back to a kind gives the very rules that it had.
  const passed = useRef<{ rules?: string; kinds: Partial<Record<ContestKind, string>> }>({ kinds: {} });

  // The rules may have changed while the proposal was being made.
  const adopt = (wanted: ContestKind, proposal: string, former: string) => {
    const now = latest.current.rules;
    const [current, offered] = [readAnswers(now, headings), readAnswers(proposal, headings)];
    const left = now === passed.current.rules ? passed.current.kinds : {};
    const isKept = offered.method.items.length === 0 && canKeepScoring(current, offered, wanted);
    if (!left[wanted] && kindOf(offered) !== wanted && !isKept) return false;
    const next =
      left[wanted] ?? writeAnswers(now, headings, changeKind(current, readAnswers(former, headings), offered, wanted));
    passed.current = { rules: next, kinds: { ...left, [kindOf(current) ?? wanted]: now } };
    latest.current.onChange(next);
    return true;
  };
  const kind = kindOf(answers);

  return (
    <div class="questions">
      <UnusedList form={form} />
      <Section title="The contest">
        <UnlessByHand form={form} topics={["title"]} label="Title">
          <TextField
            label="Title"
            placeholder="Such as Spring Fair 2026"
            value={answers.title.values[0] ?? ""}
            onChange={(title) => form.change({ title: listOf(title) })}
          />
        </UnlessByHand>
        {kind && (
          <Kind kind={kind} isUnscored={answers.method.items.length === 0} propose={props.onKind} adopt={adopt} />
        )}
        <Entries form={form} />
        <Judges form={form} kind={kind} />
      </Section>
      <Scoring form={form} kind={kind} />
      {answers.method.items.length > 0 && <Ties form={form} />}
      <LeftOut form={form} />
      <Categories form={form} />
      <Prizes form={form} kind={kind} />
      {(kind === "panel" || kind === undefined || answers.comments.items.length > 0) && <Comments form={form} />}
    </div>
  );
}
