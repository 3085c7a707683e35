// Adding entries or judges from a paste or a file.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useTask } from "../../engine/task";
import { quoteText } from "../../rules/quoting";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Progress } from "../../ui/Progress";
import { sentence } from "../../ui/words";
import type { EventState } from "../log";
import { judgeWord } from "../progress";
import type { Listed } from "./adding";
import { AddPreview } from "./AddPreview";
import { Choice, Tick } from "./parts";
import { type List, readList, type Source } from "./read";
import { Refused } from "./saving";

/** The engine is not asked again at every key. */
const TYPING_MILLISECONDS = 120;

interface Props {
  kind: Listed;
  event: EventState;
  onClose: () => void;
}

export function AddDialog({ kind, event, onClose }: Props): JSX.Element {
  const [source, setSource] = useState<Source>({ given: "", reads: [] });
  const reading = useTask<{ source: Source; list: List }>();
  const { value, failure } = reading.state.value;
  const { given } = source;
  const list = failure ? undefined : value?.list;
  useEffect(() => {
    const read = (): void =>
      void reading.start(async (watching) => ({ source, list: await readList(source, watching) }));
    const timer = setTimeout(read, TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [source]);
  const alsoRead = (statement: string): void => setSource({ ...source, reads: [...source.reads, statement] });
  const cures = failure?.diagnostics[0]?.cures.filter((cure) => cure.startsWith("read encoding")) ?? [];
  const isSplit = failure ? source.isSplit : value?.list.isSplit;

  return (
    <Dialog title={kind === "entry" ? "Add entries" : `Add ${judgeWord(event.setup)}s`} isWide onClose={onClose}>
      <div class="stack">
        {typeof given === "string" && (
          <label class="labelled">
            Type or paste one name on each line, or paste cells from a spreadsheet
            <textarea
              autofocus
              rows={5}
              wrap="off"
              spellcheck={false}
              value={given}
              onInput={({ currentTarget }) => setSource({ ...source, given: currentTarget.value })}
            />
          </label>
        )}
        <div class="row">
          <FileButton onFiles={([file]) => file && setSource({ given: file, reads: [] })}>Choose a file</FileButton>
          {typeof given !== "string" && (
            <>
              <bdi>{given.name}</bdi>
              <button class="quiet" onClick={() => setSource({ given: "", reads: [] })}>
                Paste instead
              </button>
            </>
          )}
          {list && list.tabs.length > 1 && (
            <Choice
              label="Tab of the workbook"
              options={list.tabs.map((tab) => [tab, tab])}
              value={list.tab}
              onChange={(tab) => setSource({ ...source, reads: [`read sheet ${quoteText(tab)}`] })}
            />
          )}
          {isSplit !== undefined && (
            <Tick isOn={source.isSplit ?? isSplit} onChange={(isOn) => setSource({ ...source, isSplit: isOn })}>
              Commas or semicolons separate columns
            </Tick>
          )}
        </div>
        <Progress task={reading} label="Reading" />
        <Refused failure={failure}>
          <div class="row">
            {cures.map((cure) => (
              <button key={cure} onClick={() => alsoRead(cure)}>
                Read it as {cure.split('"')[1]}
              </button>
            ))}
          </div>
        </Refused>
        {list?.warnings.map((warning) => (
          <p key={warning} class="advice">
            {sentence(warning)}
          </p>
        ))}
        {list?.rows.length === 0 && typeof given !== "string" && <p class="advice">There are no names in it.</p>}
        {list && list.rows.length > 0 && (
          <AddPreview
            // A list with other columns needs new guesses.
            key={[typeof given === "string" || given.name, list.tab, list.shape, list.rows[0]?.length].join()}
            {...{ kind, event, list, onClose }}
            isStale={value?.source !== source}
          />
        )}
      </div>
    </Dialog>
  );
}
