// Who judged or voted, and what becomes of a row that comes twice.
import type { JSX } from "preact";
import type { ContestKind } from "../engine/protocol";
import { changeJudge, judgeKey } from "../rules/changes";
import { TAB_AS_JUDGE, type Once } from "../rules/forms";
import { headingOf } from "../rules/reader";
import { ColumnSelect, Select, UnlessByHand } from "./controls";
import type { ColumnChoice, Form } from "./form";

const DAY_AND_MONTH = /^\d{1,2}[./-]\d{1,2}[./-]\d{2,4}/;
const DATE = /\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{4}.*\d:\d\d/;

const EACH_TAB = { value: TAB_AS_JUDGE, label: "Each tab or file is one judge's", isNumeric: false, samples: [] };

function momentsOf(form: Form): ColumnChoice[] {
  return form.columns.filter(({ samples }) => samples.some((sample) => DATE.test(sample)));
}

function sentAt(moment: ColumnChoice | undefined): Once["sent"] {
  const unclear = moment?.samples.filter((text) => DAY_AND_MONTH.test(text)) ?? [];
  const order = unclear.some((text) => parseInt(text) > 12) ? "dmy" : "mdy";
  return moment && { column: moment.value, order: unclear.length > 0 ? order : undefined };
}

function Sent({ form, once }: { form: Form; once: Once }): JSX.Element | null {
  const moments = momentsOf(form);
  const change = (sent: Once["sent"]) => form.change({ once: [{ ...once, sent }] });
  const choose = (column: string) => change(sentAt(moments.find(({ value }) => value === column)));
  const { sent } = once;
  if (once.keep === "ask" || (moments.length === 0 && !sent)) return null;
  return (
    <div class="question-pair">
      <ColumnSelect
        label="Going by"
        none="The sheet's order"
        value={sent?.column}
        columns={moments}
        onChange={choose}
      />
      {sent?.order && (
        <Select
          label="Dates begin with"
          value={sent.order}
          choices={[
            { value: "dmy", label: "The day" },
            { value: "mdy", label: "The month" },
          ]}
          onChange={(order) => change({ ...sent, order })}
        />
      )}
    </div>
  );
}

function Repeats({ form, label, per }: { form: Form; label: string; per: string[] }): JSX.Element {
  const [once] = form.answers.once.values;
  // Some exports put the newest row first, so a timestamp is used where there is one.
  const timed = momentsOf(form).find(({ samples }) => samples.some((sample) => sample.includes(":")));
  const sent = once && once.keep !== "ask" ? once.sent : sentAt(timed);
  return (
    <UnlessByHand form={form} topics={["once"]} label={label}>
      <Select<Once["keep"] | "all">
        label={label}
        value={once?.keep ?? "all"}
        choices={[
          { value: "last", label: "Count the latest" },
          { value: "first", label: "Count the first" },
          { value: "all", label: "Count them all" },
          { value: "ask", label: "Stop and show me" },
        ]}
        onChange={(keep) => form.change({ once: keep === "all" ? [] : [{ per, ...once, keep, sent }] })}
      />
      {once && <Sent form={form} once={once} />}
    </UnlessByHand>
  );
}

function Voters({ form }: { form: Form }): JSX.Element {
  const [once] = form.answers.once.values;
  const choose = (voter: string) => form.change({ once: voter ? [{ keep: "ask", ...once, per: [voter] }] : [] });
  return (
    <UnlessByHand form={form} topics={["once"]} label="Who voted?">
      <ColumnSelect
        label="Who voted?"
        none="Every row is a different voter"
        value={once?.per[0]}
        columns={form.columns}
        onChange={choose}
      />
      {once && <Repeats form={form} label="If someone voted twice" per={once.per} />}
    </UnlessByHand>
  );
}

export function Judges({ form, kind }: { form: Form; kind: ContestKind | undefined }): JSX.Element {
  const { answers } = form;
  const [judge] = answers.judge.values;
  const isStacked = answers.stack.items.length > 0;
  if (kind === "ballot") return <Voters form={form} />;
  const per = judge ? [judgeKey(judge), ...(isStacked ? ["question"] : [])] : (answers.once.values[0]?.per ?? []);
  const asksRepeats = judge || answers.once.items.length > 0 || (kind && kind !== "league" && !isStacked);
  const again = per.length > 0 ? ` for one ${per.map(headingOf).join(" and ")}` : "";
  return (
    <>
      {(kind === "panel" || answers.judge.items.length > 0) && (
        <UnlessByHand form={form} topics={["judge"]} label="Who judged?">
          <ColumnSelect
            label="Who judged?"
            none="No column says"
            value={judge}
            columns={[...form.columns, EACH_TAB]}
            onChange={(column) => form.change(changeJudge(answers, column || undefined))}
          />
        </UnlessByHand>
      )}
      {asksRepeats && (
        <Repeats
          form={form}
          label={judge ? "If a judge marked an entry twice" : `If an entry has two rows${again}`}
          per={per}
        />
      )}
    </>
  );
}
