import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog";
import { dismissWaiting, putWaitingTo, type Use, waiting } from "../work/intake";

const USES: [Use, string, string][] = [
  ["replace", "A corrected sheet", "It takes the place of the scores so far. The rules stay."],
  ["more", "More scores", "Its rows count together with those so far."],
  ["table", "A list of the entries", "It has their names, categories or the like."],
  ["since", "Earlier standings", "podium wrote it last time. The table will show who has moved."],
  ["new", "Another contest", "Start afresh, with rules proposed for it."],
];

export function UseDialog(): JSX.Element | null {
  const files = waiting.value;
  if (files.length === 0) return null;
  return (
    <Dialog
      title={files.length === 1 ? `What is ${files[0]?.name}?` : `What are these ${files.length} files?`}
      onClose={dismissWaiting}
    >
      <div class="uses">
        {USES.filter(([use]) => use !== "since" || files.length === 1).map(([use, label, hint]) => (
          <button key={use} onClick={() => putWaitingTo(use)}>
            {label} <span class="hint">{hint}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
