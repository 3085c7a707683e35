// The audit, in one line that is always in view, and that opens to its findings.
import type { JSX } from "preact";
import type { Audit } from "../engine/protocol";
import { mergeEntries } from "../rules/cures";
import { Progress } from "../ui/Progress";
import { counted } from "../ui/words";
import { audit, auditing, current, isLarge } from "../work/results";
import { changeRules } from "../work/rules";
import { work } from "../work/work";
import { Problems } from "./Problem";

const MOST_LISTED = 50;

type Finding = Audit["findings"][number];

function groupsOf(findings: Finding[]): { heading: string; findings: Finding[] }[] {
  const faults = findings.filter((finding) => finding.kind === "fault");
  return [
    {
      heading: "To put right, as it could change a prize",
      findings: faults.filter((fault) => fault.could_change_prize),
    },
    { heading: "Worth a look", findings: faults.filter((fault) => !fault.could_change_prize) },
    { heading: "Close, though nothing is wrong", findings: findings.filter((finding) => finding.kind === "closeness") },
  ];
}

function Merging({ finding }: { finding: Finding }): JSX.Element | null {
  const [one, other, ...rest] = finding.entries.flatMap((entry) => Object.values(entry));
  if (finding.code !== "similar-entries" || one === undefined || other === undefined || rest.length > 0) return null;
  const choice = (from: string, to: string): JSX.Element => (
    <button onClick={() => changeRules(mergeEntries(work.peek().rules, from, to))}>Both are {to}</button>
  );
  return (
    <div class="row">
      {choice(other, one)}
      {choice(one, other)}
    </div>
  );
}

function Findings({ report }: { report: Audit }): JSX.Element {
  const groups = groupsOf(report.findings);
  const [grave = 0, slight = 0, close = 0] = groups.map((group) => group.findings.length);
  const verdict = [
    grave > 0
      ? `${counted(grave, "fault")} could change a prize`
      : slight > 0
        ? "no fault that changes a prize"
        : "no fault found",
    slight > 0 && `${counted(slight, "thing")} worth a look`,
    close > 0 && counted(close, "close result"),
  ]
    .filter(Boolean)
    .join(" · ");
  const line = (
    <span role="status">
      <b>Audit:</b> {verdict}
    </span>
  );
  if (report.findings.length === 0) return <p class="sound">{line}</p>;
  return (
    <details>
      <summary class={grave > 0 ? "grave" : "sound"}>{line}</summary>
      <div class="found" role="region" aria-label="Findings" tabIndex={0}>
        {groups
          .filter((group) => group.findings.length > 0)
          .map(({ heading, findings }) => (
            <section key={heading}>
              <h3>{heading}</h3>
              <ul>
                {findings.slice(0, MOST_LISTED).map((finding, index) => (
                  <li key={index}>
                    {Object.values(finding.contest).map((name) => `${name}: `)}
                    {finding.message} <Merging finding={finding} />
                  </li>
                ))}
                {findings.length > MOST_LISTED && <li>There are {counted(findings.length - MOST_LISTED, "other")}.</li>}
              </ul>
            </section>
          ))}
      </div>
    </details>
  );
}

function Content(): JSX.Element {
  const { value, failure, isBusy } = auditing.state.value;
  if (!current.value)
    return (
      <p>
        <b>Audit:</b> it comes once there are standings
      </p>
    );
  if (value && !failure) return <Findings report={value} />;
  if (failure && !isBusy) return <Problems failure={failure} onRetry={audit} />;
  if (isBusy || !isLarge.value)
    return (
      <p>
        <b>Audit:</b> looking for faults…
      </p>
    );
  return (
    <p>
      <b>Audit:</b> a sheet this large takes a while.{" "}
      <button class="quiet" onClick={audit}>
        Audit it now
      </button>
    </p>
  );
}

export function AuditStrip(): JSX.Element {
  return (
    <div class="audit">
      <Content />
      {isLarge.value && <Progress task={auditing} label="Auditing" />}
    </div>
  );
}
