import type { JSX } from "preact";
import { ask } from "../engine/engine";
import type { ContestKind } from "../engine/protocol";
import { Questions } from "../questions/Questions";
import { columns, findColumns, readingOf } from "../work/columns";
import { typeRules, work } from "../work/work";
import { showLine } from "./view";

async function proposeKind(kind: ContestKind): Promise<string> {
  const job = work.peek();
  return (await ask("propose", { job: { ...job, rules: readingOf(job.rules) }, kind })).rules;
}

export function QuestionsPane(): JSX.Element {
  const { value, failure, isBusy } = columns.state.value;
  if (failure && !isBusy)
    return (
      <div class="empty">
        <p>The questions come once podium can read the sheet.</p>
        <button onClick={findColumns}>Read it again</button>
      </div>
    );
  if (!value) return <p class="empty">Reading the sheet…</p>;
  return (
    <Questions
      rules={work.value.rules}
      columns={value.sheet}
      tables={value.tables}
      onChange={typeRules}
      onKind={proposeKind}
      onShowLine={showLine}
    />
  );
}
