// One stop or warning, with the way to its cause and a button for each cure.
import type { ComponentChildren, JSX } from "preact";
import { show, showCell, showLine } from "../app/view";
import { type Diagnostic, type Failure, RULES_NAME } from "../engine/protocol";
import { applyCure, renameColumn, unknownColumn } from "../rules/cures";
import { FileButton } from "../ui/FileButton";
import { counted, sentence } from "../ui/words";
import { columns } from "../work/columns";
import { takeTable } from "../work/intake";
import { changeRules, proposeRules } from "../work/rules";
import { areFilesLive, filesOf, work } from "../work/work";
import { cureWords } from "./cure-words";
import "./problems.css";

const NOTHING_COUNTS = {
  message: "podium does not know yet what decides the places",
  advice: "Choose the columns that count, under Scoring in the questions.",
  details: "",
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

/** A corrected sheet may have a heading that was reworded. */
function Renaming({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element | null {
  const { rules } = work.value;
  const missing = unknownColumn(rules, diagnostic);
  const names = columns.state.value.value?.sheet.map(({ name }) => name).filter(Boolean);
  if (missing === undefined || !names) return null;
  return (
    <select
      aria-label={`The column to use for ${missing}`}
      value=""
      onChange={(event) => changeRules(renameColumn(rules, missing, event.currentTarget.value))}
    >
      <option value="">Use another column in its place…</option>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Actions({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { code, facts, cures } = diagnostic;
  return (
    <>
      {cures.map((cure) => (
        <button key={cure} class="cure" onClick={() => changeRules(applyCure(work.peek().rules, diagnostic, cure))}>
          {cureWords(code, cure)} <code>{cure}</code>
        </button>
      ))}
      {code === "unknown-column" && <Renaming diagnostic={diagnostic} />}
      {code === "no-criterion" && (
        <>
          <button class="primary" onClick={() => show("questions")}>
            Answer the questions
          </button>
          <button onClick={proposeRules}>Propose rules from the sheet</button>
        </>
      )}
      {code === "missing-table" && !areFilesLive.value && (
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
  // The engine's own words for this are for someone who writes rules.
  const { message, advice, details } = diagnostic.code === "no-criterion" ? NOTHING_COUNTS : diagnostic;
  return (
    <li class={`problem ${diagnostic.severity}`}>
      <p>
        <b>{withCode(sentence(message))}</b> {withCode(sentence(advice))}
      </p>
      {details && !isInRules && <p class="details">{details}</p>}
      <div class="row">
        <Place diagnostic={diagnostic} />
        <Actions diagnostic={diagnostic} />
        {children}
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
