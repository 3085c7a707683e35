// One stop or warning, with the way to its cause and a button for each cure.
import type { ComponentChildren, JSX } from "preact";
import { showCell, showLine } from "../app/view";
import { type Diagnostic, type Failure, RULES_NAME } from "../engine/protocol";
import { applyCure } from "../rules/cures";
import { FileButton } from "../ui/FileButton";
import { counted, sentence } from "../ui/words";
import { takeTable } from "../work/intake";
import { changeRules, proposeRules } from "../work/rules";
import { filesOf, work } from "../work/work";
import "./problems.css";

/** What a cure does, by its first word. */
const CURES: Record<string, string> = {
  allow: "Accept it as it is",
  read: "Read the sheet this way",
  treat: "Count it this way",
  where: "Leave those rows out",
  exclude: "Give it no place",
  once: "Count each once",
  then: "Break the tie",
  entry: "Rank these",
  ties: "Number ties this way",
};

/** These may pass by themselves. */
const PASSING = ["server-gone", "cancelled", "system-error", "busy", "too-many-requests", "time-limit", "missing-file"];

/** The engine puts words of the rules between backticks. */
function withCode(text: string): ComponentChildren {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

function placeOf({ file, tab, line }: Diagnostic): string {
  if (file === RULES_NAME) return line > 0 ? `Rules, line ${line}` : "";
  return [file, tab, line > 0 && `row ${line.toLocaleString("en")}`].filter(Boolean).join(", ");
}

function Place({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element | null {
  const { file, line } = diagnostic;
  const place = placeOf(diagnostic);
  if (place === "") return null;
  const isInRules = file === RULES_NAME;
  if (!isInRules && (line === 0 || !filesOf(work.value).some((own) => file.startsWith(own.name))))
    return <span class="hint">{place}</span>;
  return (
    <button class="quiet" onClick={() => (isInRules ? showLine(line) : showCell(diagnostic))}>
      <span class="unseen">Show </span>
      {place} →
    </button>
  );
}

function Actions({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { code, facts, cures } = diagnostic;
  return (
    <>
      {cures.map((cure) => (
        <button key={cure} class="cure" onClick={() => changeRules(applyCure(work.peek().rules, diagnostic, cure))}>
          {CURES[/^\w+/.exec(cure)?.[0] ?? ""] ?? "Put this in the rules"} <code>{cure}</code>
        </button>
      ))}
      {code === "no-criterion" && (
        <button class="primary" onClick={proposeRules}>
          Propose rules from the sheet
        </button>
      )}
      {code === "missing-table" && (
        <FileButton isPrimary onFiles={([file]) => file && void takeTable(file, facts.file ?? "")}>
          Add {facts.file}
        </FileButton>
      )}
    </>
  );
}

export function Problem({
  diagnostic,
  children,
}: {
  diagnostic: Diagnostic;
  children?: ComponentChildren;
}): JSX.Element {
  const isInRules = diagnostic.file === RULES_NAME;
  return (
    <li class={`problem ${diagnostic.severity}`}>
      <p>
        <b>{withCode(sentence(diagnostic.message))}</b> {withCode(sentence(diagnostic.advice))}
      </p>
      {diagnostic.details && !isInRules && <p class="details">{diagnostic.details}</p>}
      <div class="row">
        <Actions diagnostic={diagnostic} />
        {children}
        <Place diagnostic={diagnostic} />
      </div>
    </li>
  );
}

interface Props {
  failure: Failure;
  /** Offered where trying again might help. */
  onRetry?: () => void;
  onDismiss?: () => void;
}

export function Problems({ failure, onRetry, onDismiss }: Props): JSX.Element {
  return (
    <div class="problems" role="alert">
      <ul>
        {failure.diagnostics.map((diagnostic, index) => (
          <Problem key={index} diagnostic={diagnostic}>
            {onRetry && PASSING.includes(diagnostic.code) && <button onClick={onRetry}>Try again</button>}
            {onDismiss && index === 0 && <button onClick={onDismiss}>Dismiss</button>}
          </Problem>
        ))}
      </ul>
      {failure.unlisted > 0 && (
        <p class="hint">
          There {failure.unlisted === 1 ? "is" : "are"} {counted(failure.unlisted, "more fault")} like these.
        </p>
      )}
    </div>
  );
}
