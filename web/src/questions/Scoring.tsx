// What decides the standings first. Each kind of contest has its own questions.
import type { JSX } from "preact";
import type { ContestKind } from "../engine/protocol";
import { changeCounting, changeMarks } from "../rules/changes";
import type { Ballots, Marks } from "../rules/criteria";
import { headingOf } from "../rules/reader";
import { FigureField, Section, Select, UnlessByHand } from "./controls";
import type { Form } from "./form";
import { League } from "./League";
import { MarksQuestions } from "./Marks";

const COUNTINGS: Record<Ballots["counting"], { label: string; hint: string }> = {
  runoff: { label: "Instant run-off", hint: "The entry with the fewest votes goes out, and its votes pass on." },
  schulze: { label: "Head to head (Schulze)", hint: "An entry that beats each of the others wins." },
  copeland: { label: "Head to head (Copeland)", hint: "A point for each other entry that it beats." },
  first: { label: "First choices only", hint: "Later choices do not count." },
};

function Counting({ form, ballots }: { form: Form; ballots: Ballots }): JSX.Element {
  const [unranked] = form.answers.unranked.values;
  return (
    <>
      <Select
        label="How are the ballots counted?"
        hint={COUNTINGS[ballots.counting].hint}
        value={ballots.counting}
        choices={Object.entries(COUNTINGS).map(([value, { label }]) => ({
          value: value as Ballots["counting"],
          label,
        }))}
        onChange={(counting) => form.change(changeCounting(form.answers, { ...ballots, counting }))}
      />
      {unranked && (
        <Select
          label="An entry that a voter left out"
          value={unranked}
          choices={[
            { value: "last", label: "Comes last on that ballot" },
            { value: "ignored", label: "Is not judged by that ballot" },
          ]}
          onChange={(value) => form.change({ unranked: [value] })}
        />
      )}
    </>
  );
}

/** What words such as "Good" and "DNF" are worth. An empty field stands for no result. */
function Meanings({ form }: { form: Form }): JSX.Element | null {
  const meanings = form.answers.meaning.values;
  const unplaced = form.answers.unplaced.values;
  if (meanings.length + unplaced.length === 0) return null;
  return (
    <fieldset>
      <legend>What do the words count as?</legend>
      {meanings.map((meaning, index) => {
        const label = meaning.words.join(", ") || `A blank in ${meaning.columns.map(headingOf).join(", ")}`;
        const change = (value: string) =>
          form.change({ meaning: meanings.with(index, { ...meaning, value: value || "blank" }) });
        return (
          <div key={index} class="question-meaning">
            <FigureField
              label={label}
              mayBeEmpty
              placeholder="none"
              value={meaning.value.replace("blank", "")}
              onChange={change}
            />
          </div>
        );
      })}
      {unplaced.map(({ column, words }) => (
        <p key={column} class="hint">
          An entry has no place where {headingOf(column)} says {words.join(", ").replace(/, ([^,]*)$/, " or $1")}.
        </p>
      ))}
    </fieldset>
  );
}

const NO_MARKS: Marks = { type: "marks", isLowest: false, combine: "single", terms: [], isPooled: false };
const NO_JUDGES_MARKS: Marks = { ...NO_MARKS, combine: "mean" };

export function Scoring({ form, kind }: { form: Form; kind: ContestKind | undefined }): JSX.Element {
  const [method = kind === "panel" ? NO_JUDGES_MARKS : NO_MARKS] = form.answers.method.values;
  const change = (marks: Marks) => form.change(changeMarks(form.answers, marks));
  return (
    <Section title="Scoring">
      <UnlessByHand form={form} topics={["method"]} label="What decides?">
        {method.type === "marks" && kind && <MarksQuestions form={form} kind={kind} marks={method} change={change} />}
        {method.type === "points" && <League form={form} points={method} />}
        {method.type === "ballots" && <Counting form={form} ballots={method} />}
        {method.type === "rows" && <p>The entry with the most votes wins.</p>}
        {method.type === "nearest" && (
          <p>
            The entry whose {headingOf(method.column)} is nearest to {method.target} wins.
          </p>
        )}
        {method.type === "wins" && <p>The side with the most wins comes first.</p>}
      </UnlessByHand>
      <Meanings form={form} />
      <UnlessByHand form={form} topics={["meaning", "unplaced"]} label="Special cases" />
    </Section>
  );
}
