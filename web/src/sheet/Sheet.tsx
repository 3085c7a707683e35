// The files of the work, and each one as podium read it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pointedCell } from "../app/view";
import { ask } from "../engine/engine";
import type { FileReference, Job, Preview } from "../engine/protocol";
import { useTask } from "../engine/task";
import { PasteDialog } from "../intake/PasteDialog";
import { Problems } from "../problems/Problem";
import { readsSeveralTabs, setRead } from "../rules/reading";
import { FileButton } from "../ui/FileButton";
import { PAGE_ROWS } from "../ui/pages";
import { Progress } from "../ui/Progress";
import { counted } from "../ui/words";
import { jobToPreview, reading } from "../work/columns";
import { removeFile, takeFiles } from "../work/intake";
import { changeRules } from "../work/rules";
import { areFilesLive, filesOf, work } from "../work/work";
import "./sheet.css";
import { SheetTable } from "./SheetTable";

const ALL_TABS = "*";

function purposeOf(job: Job, file: FileReference): string {
  return job.sheets.includes(file) ? "scores" : job.tables.includes(file) ? "list of entries" : "earlier standings";
}

function Reading({ preview, isOfScores }: { preview: Preview; isOfScores: boolean }): JSX.Element {
  const set = (option: string, value: string): void => changeRules(setRead(work.peek().rules, option, value));
  return (
    <div class="reading row">
      <span>
        {preview.hasMoreRows
          ? `The first ${counted(preview.rowCount, "row")} are shown.`
          : `${counted(preview.rowCount, "row")}.`}
      </span>
      {preview.tabs.length > 1 && (
        <label class="row">
          Tab
          <select
            disabled={!isOfScores}
            value={isOfScores && readsSeveralTabs(work.value.rules) ? ALL_TABS : preview.tab}
            onChange={(event) => set("sheet", event.currentTarget.value)}
          >
            <option value={ALL_TABS}>All that have the scores</option>
            {preview.tabs.map(({ name, isHidden }) => (
              <option key={name} value={name}>
                {isHidden ? `${name} (hidden)` : name}
              </option>
            ))}
          </select>
        </label>
      )}
      {!areFilesLive.value && (
        <label class="row">
          The headings are in row
          <input
            type="number"
            min={1}
            disabled={!isOfScores}
            value={preview.headerLine}
            onChange={(event) => event.currentTarget.valueAsNumber >= 1 && set("header-row", event.currentTarget.value)}
          />
        </label>
      )}
    </div>
  );
}

function Contents({ file }: { file: FileReference }): JSX.Element {
  const looking = useTask<{ job: Job; file: FileReference; preview: Preview }>();
  const { value, failure } = looking.state.value;
  const look = (): void => {
    const job = jobToPreview();
    void looking.start(async (watching) => ({
      job,
      file,
      preview: await ask("preview", { job, file, from: 0, count: PAGE_ROWS }, watching),
    }));
  };
  useEffect(look, [reading.value]);
  if (failure) return <Problems failure={failure} onRetry={look} />;
  if (!value) return <Progress task={looking} label="Reading" />;
  return (
    <>
      <Reading preview={value.preview} isOfScores={work.value.sheets.some((sheet) => sheet.id === file.id)} />
      <SheetTable {...value} />
    </>
  );
}

export function Sheet(): JSX.Element {
  const job = work.value;
  const files = filesOf(job);
  const [chosen, setChosen] = useState<string>();
  const [isPasting, setPasting] = useState(false);
  useEffect(
    () => setChosen(files.find((file) => pointedCell.value?.file.startsWith(file.name))?.name),
    [pointedCell.value],
  );
  const file = files.find((own) => own.name === chosen) ?? files[0];
  return (
    <>
      <div class="files row">
        <select aria-label="File" value={file?.name} onChange={(event) => setChosen(event.currentTarget.value)}>
          {files.map((own) => (
            <option key={own.name} value={own.name}>
              {own.name} ({purposeOf(job, own)})
            </option>
          ))}
        </select>
        {!areFilesLive.value && (
          <>
            <FileButton onFiles={(taken) => void takeFiles(taken)}>Add or replace</FileButton>
            <button onClick={() => setPasting(true)}>Paste cells</button>
            {file && (
              <button class="quiet" onClick={() => removeFile(file)}>
                Remove
              </button>
            )}
          </>
        )}
      </div>
      {file && <Contents key={areFilesLive.value ? file.name : file.id} file={file} />}
      {isPasting && <PasteDialog onClose={() => setPasting(false)} />}
    </>
  );
}
