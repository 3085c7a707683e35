import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { host } from "../engine/engine";
import { IntakeNotice } from "../problems/Notices";
import { FileButton } from "../ui/FileButton";
import { EXAMPLES, openExample } from "../work/examples";
import { takeFiles } from "../work/intake";
import { work } from "../work/work";
import "./intake.css";
import { PasteDialog } from "./PasteDialog";

export function Welcome(): JSX.Element {
  const [isPasting, setPasting] = useState(false);
  return (
    <div class="welcome">
      <h2>From a score sheet to results</h2>
      <p class="lead">Standings, prizes, feedback and certificates, with the reason for every place.</p>
      <div class="drop card">
        <p>Drop your sheet here</p>
        <div class="row">
          <FileButton isPrimary onFiles={(files) => void takeFiles(files)}>
            Choose a file
          </FileButton>
          <button onClick={() => setPasting(true)}>Paste cells</button>
        </div>
        <p class="hint">
          {work.value.rules.trim() === ""
            ? "A form's export, a spreadsheet or a list of results: xlsx, ods, CSV or JSON."
            : "Your rules are kept, and will be used for it."}
          {host().isLocal && " Nothing leaves this device."}
        </p>
      </div>
      <IntakeNotice />
      {host().eventsAddress && (
        <p class="invitation">
          No sheet yet? <a href={host().eventsAddress?.()}>Run an event</a>, with marks from the judges' phones and a
          live board.
        </p>
      )}
      <h2 class="or">Or try an example</h2>
      <div class="examples">
        {Object.entries(EXAMPLES).map(([group, examples]) => (
          <section key={group}>
            <h3>{group}</h3>
            <div class="row">
              {examples.map((example) => (
                <button key={example.name} onClick={() => void openExample(example)}>
                  {example.title}
                </button>
              ))}
            </div>
          </section>
        ))}
      </div>
      {isPasting && <PasteDialog onClose={() => setPasting(false)} />}
    </div>
  );
}
