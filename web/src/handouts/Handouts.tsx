import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/engine";
import type { Board, Download } from "../engine/protocol";
import { Task } from "../engine/task";
import { Problems } from "../problems/Problem";
import { Progress } from "../ui/Progress";
import { saveFile } from "../ui/saving";
import { current, ranking } from "../work/results";
import { work } from "../work/work";
import "./handouts.css";
import { Reveal } from "./Reveal";

const FILE_NAMES: Record<Download, string> = {
  page: "results.html",
  details: "results-with-details.html",
  xlsx: "results.xlsx",
  csv: "results.csv",
  feedback: "feedback.zip",
  certificates: "certificates.html",
  "all-certificates": "certificates-for-all.html",
  audit: "audit.html",
};

/** It goes on while another tab of the app is in view. */
const saving = new Task<string>();

function save(ending: string, bytes: BlobPart): string {
  return saveFile(ranking.state.peek().value?.board.title ?? "", ending, bytes);
}

export function Handouts(): JSX.Element {
  const ranked = current.value;
  const [revealed, setRevealed] = useState<Board>();
  const { value, failure, isBusy } = saving.state.value;
  const button = (what: Download, label: string, isPrimary = false): JSX.Element => {
    const start = (): void =>
      void saving.start(async (watching) =>
        save(
          FILE_NAMES[what],
          (await ask("download", { job: work.peek(), what }, watching)) as Uint8Array<ArrayBuffer>,
        ),
      );
    return (
      <button
        class={isPrimary ? "primary" : ""}
        disabled={!ranked}
        aria-disabled={isBusy}
        onClick={isBusy ? undefined : start}
      >
        {label}
      </button>
    );
  };
  const saveRules = (): void => void saving.start(() => Promise.resolve(save("rules.podium", work.peek().rules)));
  return (
    <>
      <Progress task={saving} label="Writing" />
      {failure && !isBusy && <Problems failure={failure} onDismiss={() => saving.clear()} />}
      <div class="handouts">
        <section class="card">
          <h3>The results page</h3>
          <p>The prizes and the standings, as one file to publish or print. It has no judge and no single mark.</p>
          <div class="row">{button("page", "Save the page", true)}</div>
        </section>
        <section class="card">
          <h3>The ceremony</h3>
          <p>For a projector: the winners one at a time, from the last prize to the first.</p>
          <div class="row">
            <button disabled={!ranked?.board.honours.length} onClick={() => setRevealed(ranked?.board)}>
              Start the reveal
            </button>
          </div>
        </section>
        <section class="card">
          <h3>Certificates</h3>
          <p>Open the file, and print it on A4 or Letter.</p>
          <div class="row">
            {button("certificates", "For the winners")}
            {button("all-certificates", "For everyone")}
          </div>
        </section>
        <section class="card">
          <h3>Feedback</h3>
          <p>A page to send to each entry, with its marks and comments. It names no judge and no other entry.</p>
          <div class="row">{button("feedback", "Save the feedback")}</div>
        </section>
        <section class="card">
          <h3>The standings as a table</h3>
          <p>For a spreadsheet. Add it here next time, and podium shows who has moved.</p>
          <div class="row">
            {button("xlsx", "Workbook")}
            {button("csv", "CSV")}
          </div>
        </section>
        <section class="card">
          <h3>For your records</h3>
          <p>The rules serve again next time. The other two name the judges, so do not publish them.</p>
          <div class="row">
            <button aria-disabled={isBusy} onClick={isBusy ? undefined : saveRules}>
              Rules file
            </button>
            {button("details", "Page with details")}
            {button("audit", "Audit")}
          </div>
        </section>
      </div>
      <p class="hint saved" role="status">
        {value && !isBusy && !failure && `${value} is in your downloads.`}
      </p>
      {revealed && <Reveal board={revealed} onClose={() => setRevealed(undefined)} />}
    </>
  );
}
