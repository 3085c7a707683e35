// What stands above the result: work under way, what stopped it, and its warnings.
import type { JSX } from "preact";
import { Progress } from "../ui/Progress";
import { counted } from "../ui/words";
import { columns, findColumns } from "../work/columns";
import { intake } from "../work/intake";
import { rankAgain, ranking } from "../work/results";
import { Problem, Problems } from "./Problem";

export function IntakeNotice(): JSX.Element {
  const { failure, isBusy } = intake.state.value;
  return (
    <>
      <Progress task={intake} label="Reading" />
      {failure && !isBusy && <Problems failure={failure} onDismiss={() => intake.clear()} />}
    </>
  );
}

function tryAgain(): void {
  rankAgain();
  if (columns.state.peek().failure) findColumns();
}

export function Notices(): JSX.Element {
  const { value, failure } = ranking.state.value;
  const warnings = failure ? [] : (value?.warnings ?? []);
  return (
    <div class="notices-above">
      <IntakeNotice />
      <Progress task={ranking} label="Ranking" />
      {failure && <Problems failure={failure} onRetry={tryAgain} />}
      {warnings.length > 0 && (
        <details class="problems" open>
          <summary>{counted(warnings.length, "thing")} to check</summary>
          <ul>
            {warnings.map((warning, index) => (
              <Problem key={index} diagnostic={warning} />
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
